"""A project that the release made keeps running under real DVC, with its own stages and with today's."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tarfile
from importlib import import_module
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import joblingua

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def run(project, *command, check=True):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("DVC_", "GIT_"))} | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(Path(joblingua.__file__).resolve().parents[1]),
        "PYTHONWARNINGS": "ignore::DeprecationWarning",
        "HF_HUB_OFFLINE": "1",
    }
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def unpack(frozen, folder, only=""):
    with tarfile.open(frozen / "project.tar.gz") as archive:
        for entry in archive:
            if entry.name.startswith(only):
                (file := folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(archive.extractfile(entry).read())
    return folder


def make_project(frozen, folder):
    unpack(frozen, folder)
    shutil.copyfile(frozen / "params.yaml", folder / "params.yaml")
    # `prepare` asks the hub for the writer's model, unless a folder has its name. No stage here loads it.
    (model := folder / "google/flan-t5-small").mkdir(parents=True)
    (model / "config.json").write_text('{"model_type": "t5"}')
    (folder / "metrics").mkdir()
    (folder / "metrics/translator.json").write_text('{"classifier_f1": 0.9, "bleu": 30}')  # For the gate to compare.
    run(folder, "git", "init")
    run(folder, "git", "add", "--force", ".")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run(folder, "git", *identity, "commit", "--message", "Start")
    return folder


def update(project):
    run(project, "python", "-m", "joblingua", "init", "--update", ".")


@pytest.fixture(scope="module")
def project(frozen, tmp_path_factory):
    """With the release's dvc.yaml and stages. If `prepare` asks for an update, they are put back after it."""
    folder = make_project(frozen, tmp_path_factory.mktemp("project"))
    if "init --update" in (done := run(folder, "python", "stages/prepare.py", check=False)).stderr and done.returncode:
        update(folder)
        unpack(frozen, folder, only=("dvc.yaml", "stages/"))
    return folder


def kept(project, output):
    """How many rows each step of a stage kept."""
    return [step["kept"] for step in json.loads((project / output / "counts.json").read_bytes()).values()]


def test_its_own_stages_accept_its_params_and_run(project):
    run(project, "dvc", "repro", "clean_ads", "writer_split")
    ran = YAML(typ="safe").load(project / "dvc.lock")["stages"]
    assert {"prepare", "ingest", "clean_ads", "writer_mine", "writer_clean", "writer_split"} <= ran.keys()
    for output in ("data/ingested/ads", "data/clean/ads", "data/clean/benefits"):
        assert max(kept(project, output)) > 100
    lines = import_module("joblingua.writer.paper.lines")
    assert len(lines.load_lines(project / "data/split/benefits", lines.DEV, lines.TEST)) > 100


def test_each_of_its_stages_imports(frozen, tmp_path):
    stages = sorted(unpack(frozen, tmp_path, only="stages/").glob("stages/*.py"))
    assert len(stages) == 36
    assert [stage.name for stage in stages if not callable(runpy.run_path(str(stage)).get("main"))] == []


def test_its_variants_still_name_valid_params(project, monkeypatch):
    monkeypatch.chdir(project)
    module = import_module("joblingua.experiments.variants")
    variants = {variant.name: variant for variant in module.list_variants(module.read_tracks())}
    params = {name: module.changed_params(variant.changes, name) for name, variant in variants.items()}
    assert params["writer-A-original"].writer.input_format == "A"
    assert params["translator-ewc"].translator.adaptation == "ewc"


def test_the_programs_run_by_their_module_names(project, frozen):
    def output(module, *arguments):
        return run(project, "python", "-m", f"joblingua.{module}", *arguments).stdout

    assert "classifier_f1" in output("experiments.gate")
    assert "writer-A-original" in output("experiments.grid", "writer-A-original", "--list")
    assert "t5-small" in output("report.f1_table", frozen / "records/translator-t5-small")
    assert "--hardware" in output("report.record", "--help")


def holds(new, old):
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], value) for key, value in old.items())
    return new == old


def test_an_update_keeps_its_params_and_data_and_then_runs(frozen, expected, tmp_path):
    project = make_project(frozen, tmp_path / "project")
    shutil.copytree(frozen / "dataset", project / "data/raw/mine")
    file = project / "params.yaml"
    file.write_bytes(file.read_bytes().replace(b"dataset: sample", b"dataset: mine").replace(b"seed: 1", b"seed: 7"))
    before = YAML(typ="safe").load(file)
    update(project)
    assert holds(YAML(typ="safe").load(file), before)
    run(project, "dvc", "repro", "ingest")
    for name, rows in expected["dataset"].items():
        assert kept(project, f"data/ingested/{name}") == [len(rows)]
