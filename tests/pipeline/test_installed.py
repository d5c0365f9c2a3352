"""The package as a user gets it: in a new environment, with its dependencies resolved, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.installed

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path):
    """Run a command in a new, activated environment."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("DVC_", "GIT_", "PYTHON"))}
    others = [folder for folder in os.get_exec_path() if Path(folder) != Path(sys.executable).parent]
    environment["PATH"] = os.pathsep.join([str(tmp_path / "env/bin"), *others])

    def run(*command, folder=tmp_path):
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert not done.returncode, done.stdout + done.stderr
        return done

    yield run
    shutil.rmtree(tmp_path / "env")


def test_from_wheel(run, untrained, tmp_path):
    run("pip", "wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
    [wheel] = tmp_path.glob("dist/*.whl")
    install_and_train(run, wheel, untrained, tmp_path / "project")


def test_from_git(run, untrained, tmp_path):
    """This takes the last commit, and not the working tree."""
    install_and_train(run, f"git+{ROOT.as_uri()}", untrained, tmp_path / "project")


def install_and_train(run, source, tiny, project):
    # The constraints keep another package's new release from failing this test.
    run("pip", "install", "--no-compile", "--constraint", ROOT / "requirements.lock", source)
    assert "Installed Sockeye 3.1.34" in run("joblingua", "init", project).stderr
    for file in (ROOT / "data/raw/sample").iterdir():
        assert (project / "data/raw/sample" / file.name).read_bytes() == file.read_bytes()
    shutil.copy(tiny.root / "params.yaml", project)
    shutil.copytree(tiny.root / "data/raw/sample", project / "data/raw/sample", dirs_exist_ok=True)

    run("dvc", "repro", folder=project)
    assert "input_accuracy" in json.loads((project / "metrics/writer.json").read_text())
    assert "classifier_f1" in json.loads((project / "metrics/translator.json").read_text())
    assert set(
        run("git", "ls-files", "--others", "--exclude-standard", "--directory", folder=project).stdout.split()
    ) == {
        "dvc.lock",
        "metrics/",
    }

    run("pip", "uninstall", "--yes", "sockeye")
    (project / "vacancies.csv").write_text("language,place,text\nen,Leeds,You will work in Leeds.\n")
    (project / "ads.csv").write_text("id,language,text\n1,en,We are looking for a cook.\n")
    for command, file, column in (
        ("write", "vacancies.csv", "location"),
        ("check", "vacancies.csv", "ok"),
        ("translate", "ads.csv", "text"),
        ("classify", "ads.csv", "field"),
    ):
        assert json.loads(run("joblingua", command, file, folder=project).stdout)[column]
