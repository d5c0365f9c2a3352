"""The stored form of the truecasers that a model's text went through."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from joblingua.files.atomic import write_json
from joblingua.text.truecasing import Truecaser

TRUECASERS = "truecasers.json"


def write_truecasers(folder: Path, truecasers: Mapping[str, Truecaser]) -> None:
    write_json(folder / TRUECASERS, {language: asdict(truecaser) for language, truecaser in truecasers.items()})


def read_truecasers(folder: Path) -> dict[str, Truecaser]:
    """None for a data set without parallel text."""
    if not (folder / TRUECASERS).exists():
        return {}
    stored = json.loads((folder / TRUECASERS).read_text(encoding="utf-8"))
    return {language: Truecaser(**truecaser) for language, truecaser in stored.items()}
