"""Grids under the real DVC."""

import json
import re
import shutil
from pathlib import Path

import pytest

from joblingua.errors import InputError
from joblingua.experiments.grid import plan_grid
from joblingua.experiments.variants import changed_params, list_variants, read_tracks

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
GRID = ("python", "-m", "joblingua.experiments.grid")
# Kills the grid and all that it started, as a power cut would, once a variant needs synthetic data.
POWER_CUT = """
import os, signal, sys
if "joblingua.experiments.grid" in sys.orig_argv:
    os.setsid()
if sys.orig_argv[-1] == "stages/back_translate.py":
    os.killpg(0, signal.SIGKILL)
"""


def committed(source, folder):
    project = source.copy(folder)
    shutil.copy(ROOT / "variants.yaml", project.root)
    # Without it, only the run cache knows what has been trained.
    (project.root / "dvc.lock").unlink(missing_ok=True)
    project.run("git", "config", "user.name", "Test")
    project.run("git", "config", "user.email", "test@example.org")
    project.run("git", "add", ".")
    project.run("git", "commit", "-m", "Baseline")
    return project


@pytest.fixture
def project(untrained, tmp_path, monkeypatch):
    project = committed(untrained, tmp_path)
    monkeypatch.chdir(project.root)
    return project


def test_a_grid_shares_the_base_model_outlives_a_kill_and_gives_its_winner(trained, tmp_path):
    project = committed(trained, tmp_path)
    names = ("writer-A-original", "translator-mixed", "translator-1.1")
    (project.root / "src/sitecustomize.py").write_text(POWER_CUT)
    killed = project.run(*GRID, *names, check=False)
    (project.root / "src/sitecustomize.py").unlink()
    assert killed.returncode < 0
    assert "Stage 'train_base' is cached" in killed.stdout

    done = project.run(*GRID, *names)
    assert re.findall(r"Reproducing experiment '(.*)'", done.stdout) == ["translator-1.1"]
    assert "Running stage 'train_base'" not in killed.stdout + done.stdout
    assert project.run("git", "status", "--porcelain").stdout == ""
    table = done.stdout[done.stdout.rindex("Experiment") :]
    assert {*table.splitlines()[0].split()} >= {"input_accuracy", "classifier_f1"}
    assert sorted(re.findall(r"\[(.*)\]", table)) == sorted(names)

    project.run("dvc", "exp", "apply", "translator-1.1")
    assert "readapted" in project.json("metrics/translator/training.json")
    assert project.repro() == {"prepare"}
    assert "Reproducing" not in project.run(*GRID, *names).stdout

    project.set(translator__oversampling=2)
    refused = project.run(*GRID, *names, check=False)
    assert refused.returncode == 2
    assert refused.stderr.strip().endswith("dvc exp remove translator-mixed translator-1.1")


def test_a_failed_variant_does_not_stop_the_next(project):
    (project.root / "data/raw/sample/ads.jsonl").write_text(json.dumps({"id": "1"}))
    done = project.run(*GRID, "translator-base", "translator-ewc", check=False)
    assert done.returncode == 1
    assert "translator-base, translator-ewc failed" in done.stderr and "Traceback" not in done.stderr


def test_the_shipped_variants_are_valid_and_distinct(monkeypatch):
    monkeypatch.chdir(ROOT)
    variants = list_variants(read_tracks())
    params = {(variant.track, changed_params(variant.changes, "").model_dump_json()) for variant in variants}
    assert len(params) == len(variants) > 0


def test_another_data_set_gets_its_own_names_and_the_variants_that_it_can_run(project):
    shutil.copytree("data/raw/sample", "data/raw/2024", ignore=shutil.ignore_patterns("benefits.*", "domain.*"))
    with pytest.raises(InputError, match="dvc add data/raw/2024"):
        plan_grid(dataset="2024")
    project.run("dvc", "add", "data/raw/2024")
    project.run("git", "add", "data/raw")
    project.set(scales__cpu__translator__pretrained__model="no/such/model", classifier__encoder="no/such/model")
    assert [run.name for run in plan_grid(dataset="2024", scale="cpu")] == ["translator-base-2024-cpu"]
    with pytest.raises(InputError, match="No chosen variant can run"):
        plan_grid(["writer"], dataset="2024")


def test_a_team_without_generic_text_gets_the_variants_of_a_pretrained_model(project, tmp_path):
    data = project.root / "data/raw/sample"
    for name in ("generic.tsv", "benefits.csv", "glossary.tsv"):
        (data / name).unlink()
    (model := tmp_path / "marian").mkdir()
    (model / "config.json").write_text("{}")
    project.set(translator__languages=["en"], scales__quick__translator__pretrained__model=str(model))
    project.set(classifier__encoder="no/such/model")
    names = [run.name.removeprefix("translator-") for run in plan_grid()]
    assert names == ["pretrained", "pretrained-finetune", "pretrained-concatenated"]
    # `dvc exp apply` fails unless every stage has run, the idle writer's too.
    assert [run.targets for run in plan_grid(["translator-pretrained"])] == [()]


def test_one_track_runs_only_its_stages(project):
    runs = plan_grid(["writer"])
    assert {(run.name.split("-")[0], *run.targets) for run in runs} == {("writer", "writer_score")}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{writer.input_format: A}", "{writer.input_format: D}", "writer-A-original: writer.input_format"),
        ("{writer.input_format: A}", "{writer.top_k: 3}", "writer.top_k, which is not under writer.common"),
        ("translator.rounds", "translator.runds", "translator.runds is not in params.yaml"),
        ("A-original", "A/original", "writer.variants.A/original"),
        ("[benefits]", "[benefit]", "needs benefit, which is none of the tables"),
        ("format: 1", "format: 2", "is in format 2"),
        ("format: 1", "format: [", "is not valid YAML"),
    ],
)
def test_a_wrong_variant_is_named_before_any_runs(project, old, new, message):
    file = project.root / "variants.yaml"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=re.escape(message)):
        plan_grid()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"only": ["writr"]}, "no track or variant writr"),
        ({"scale": "huge"}, "scale is 'huge'"),
        ({"dataset": "mine"}, "no folder data/raw/mine"),
    ],
)
def test_a_wrong_argument_is_named(project, arguments, message):
    with pytest.raises(InputError, match=message):
        plan_grid(**arguments)
