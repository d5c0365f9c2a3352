"""docs/own-data.md, followed word for word, on a slice of the sample and with a tiny model in place of Opus-MT."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from ruamel.yaml import YAML
from tiny_pretrained import tiny_marian

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="the page is for a POSIX shell")]

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "data/raw/sample"
HEADERS = {"id": "Nr", "title": "Titel", "text": "Beschreibung", "field": "Berufsfeld", "language": "Sprache"}


def save_export(home):
    """Return the texts that the tiny model is to know."""
    ads = pd.read_json(SAMPLE / "ads.jsonl", lines=True, dtype=str).dropna(subset=["field"]).drop_duplicates("id")
    german, english = ads[ads.language == "de"][::3], ads[ads.language == "en"][:16]
    domain = pd.read_csv(SAMPLE / "domain.tsv", sep="\t")[["de", "en"]].dropna()[:30]
    (home / "export").mkdir()
    labelled, new = (
        table[list(HEADERS)].rename(columns=HEADERS) for table in (pd.concat([german, english[3:]]), english[:3])
    )
    labelled.to_excel(home / "export/Inserate 2026.xlsx", index=False)
    new.drop(columns="Berufsfeld").to_excel(home / "new-ads.xlsx", index=False)
    domain.set_axis(["Deutsch", "Englisch"], axis=1).to_excel(home / "export/translations.xlsx", index=False)
    return [*domain.de, *domain.en]


def merge(block, changes):
    for key, value in changes.items():
        if isinstance(value, dict):
            merge(block[key], value)
        else:
            assert key in block
            block[key] = value


def follow(page, home, environment, changes):
    """Run the page's shell blocks, and make its edits to params.yaml, with `changes` on top."""
    folder = home
    for kind, block in re.findall(r"^```(sh|yaml)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        if kind == "yaml":
            params = YAML().load(folder / "params.yaml")
            merge(params, YAML(typ="safe").load(block))
            merge(params, changes)
            YAML().dump(params, folder / "params.yaml")
        elif "pip install" not in block:  # test_installed.py installs.
            command = ["bash", "-ec", f"{block}\necho; pwd"]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, block + done.stdout + done.stderr
            assert "Run: " not in done.stderr, "The page leaves data at risk."
            folder = Path(done.stdout.splitlines()[-1])


def test_every_command_of_the_page_runs(tmp_path):
    model = tiny_marian(tmp_path / "model", save_export(tmp_path))
    (tmp_path / ".gitconfig").write_text("[user]\nname = Ada\nemail = ada@example.org\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("DVC_", "GIT_"))} | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT / "src"),
        "HOME": str(tmp_path),
        "HF_HUB_OFFLINE": "1",
    }
    pretrained = {"model": str(model), "adapt": {"updates": 2, "checkpoint_interval": 2}}
    changes = {"scales": {"quick": {"translator": {"pretrained": pretrained}}}}

    follow((ROOT / "docs/own-data.md").read_text(encoding="utf-8"), tmp_path, environment, changes)

    inside, elsewhere = (pd.read_excel(tmp_path / name) for name in ("fields.xlsx", "fields-elsewhere.xlsx"))
    assert inside.id.tolist() == pd.read_excel(tmp_path / "new-ads.xlsx").Nr.tolist()
    assert inside.field.notna().all() and elsewhere.field.tolist() == inside.field.tolist()
    assert pd.read_excel(tmp_path / "german.xlsx").text.notna().all()
    assert "translator-pretrained-finetune" in (tmp_path / "ads-project/report.html").read_text(encoding="utf-8")
    for file in (tmp_path / "export").iterdir():
        assert (tmp_path / "colleague/data/raw/mine" / file.name).read_bytes() == file.read_bytes()
