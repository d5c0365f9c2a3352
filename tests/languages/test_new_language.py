"""A language is one folder."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import joblingua

ONLY_FOR_OTHER_JOBS = ("translation.toml", "paper.toml", "titles.tsv")


def test_a_folder_alone_adds_a_language_to_write_and_check(tmp_path):
    """The toy language is English, but for its name and its word for the month."""
    library = shutil.copytree(Path(joblingua.__file__).parent, tmp_path / "joblingua")
    ignore = shutil.ignore_patterns(*ONLY_FOR_OTHER_JOBS)
    for file in shutil.copytree(library / "languages/en", library / "languages/eo", ignore=ignore).iterdir():
        text = file.read_text(encoding="utf-8").replace("[en ", "[eo ").replace('"English"', '"Esperanto"')
        text = text.replace("per month", "per monato").replace("a) month", "a) monato")
        if file.name == "phrases.toml":
            text = re.sub(r"(?m)^month = \[", 'month = ["a|per|each|every monato", ', text)
        file.write_text(text, encoding="utf-8")

    def run(command, rows):
        arguments = [sys.executable, "-m", "joblingua", command, "-"]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(arguments, input=json.dumps(rows), env=environment, capture_output=True, encoding="utf-8")
        return [json.loads(line) for line in done.stdout.splitlines()]

    vacancies = [{"language": "eo", "max_salary": pay, "salary_period": "month"} for pay in range(3000, 3020)]
    lines = [row["salary"] for row in run("write", vacancies)]
    assert len(lines) == len(vacancies) and any("monato" in line for line in lines)
    claims = [
        vacancies[0] | {"salary_period": period, "text": "Up to €3,000 a monato."} for period in ("month", "week")
    ]
    assert [row["ok"] for row in run("check", claims)] == [True, False]
