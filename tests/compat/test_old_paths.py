"""The mechanism behind old import paths. tests/released checks that every released name is served."""

import subprocess
import sys

import pytest

from joblingua.pipeline.fingerprints import fingerprint


@pytest.mark.parametrize(
    ("old", "name", "new"),
    [
        ("writer.checks.table", "check_file", "vacancy.checks.table"),
        ("writer.checks.hours", "read_hours", "vacancy.reading.hours"),
        ("translator.engines", "open_engine", "translator.engines.opening"),
        ("translator.ads", "GERMAN", "languages"),
    ],
)
def test_an_old_path_gives_the_same_object_with_a_warning(old, name, new):
    program = f"from joblingua.{old} import {name} as old; from joblingua.{new} import {name}; assert old is {name}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert f"DeprecationWarning: joblingua.{old}.{name} is now joblingua." in done.stderr


def test_an_old_stage_has_the_fingerprint_of_the_code_that_it_gets(tmp_path):
    (tmp_path / "stage.py").write_text("from joblingua.writer.parsing import parse_vacancy\n")
    files = fingerprint(tmp_path / "stage.py").split()
    assert {"vacancy/cells/parsing.py", "languages/nl/cells.toml"} <= set(files)
