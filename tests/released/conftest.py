"""Everything that these tests share. They use nothing else under tests/, which is free to change."""

import json
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def frozen():
    return Path(__file__).parent / "v1"


@pytest.fixture(scope="session")
def expected(frozen):
    return json.loads((frozen / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def _outside_any_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JOBLINGUA_CACHE", str(tmp_path / "cache"))
