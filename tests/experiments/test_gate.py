import re
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

from joblingua.errors import InputError
from joblingua.experiments.gate import Comparison, Verdict, compare_metrics

ROOT = Path(__file__).parents[2]
GATE = ("python", "-m", "joblingua.experiments.gate")


def commit(project):
    project.run("git", "add", ".")
    project.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Metrics")


def test_the_gate_fails_when_the_pipeline_gets_worse(trained, tmp_path):
    project = trained.copy(tmp_path)
    shutil.copy(ROOT / "tolerances.yaml", project.root)
    commit(project)
    verdicts = re.findall(r"^\| `.* \| (.*) \|$", project.run(*GATE).stdout, re.MULTILINE)
    assert set(verdicts) == {Verdict.HELD}

    # The tiny models score too low for the sample's tolerances, and this is what they learn best.
    (project.root / "tolerances.yaml").write_text("metrics/writer.json: {slot_accuracy: 0.05}")
    project.set(scales__quick__writer__slots__learning_rate=1e-9)
    project.repro()
    done = project.run(*GATE, check=False)
    assert done.returncode == 1 and "slot_accuracy fell" in done.stderr

    commit(project)
    project.run(*GATE)
    assert project.run(*GATE, "HEAD~", check=False).returncode == 1


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (0.8, 0.9, Verdict.HELD),
        (0.8, 0.7, Verdict.HELD),
        (0.8, 0.6999, Verdict.FELL),
        (0.0, None, Verdict.GONE),
        (None, 0.0, Verdict.NEW),
        (None, None, Verdict.ABSENT),
    ],
)
def test_verdict(before, after, verdict):
    assert Comparison("f1", before, after, tolerance=0.1).verdict == verdict


@pytest.mark.parametrize("seeds", [3, 10])
def test_chance_exceeds_a_measured_tolerance_once_in_40_times(seeds):
    tolerance = runpy.run_path(str(ROOT / "benchmarks/seed_noise.py"))["tolerance"]
    trials = np.random.default_rng(1).normal(30, 3, (4000, seeds + 2)).tolist()
    alarms = [Comparison("bleu", before, after, tolerance(runs)).fails for before, after, *runs in trials]
    assert np.mean(alarms) == pytest.approx(1 / 40, abs=0.007)


@pytest.fixture
def scored(untrained, tmp_path, monkeypatch):
    project = type(untrained)(tmp_path)
    project.run("git", "init")
    (tmp_path / "scores.json").write_text('{"f1": 0.8}')
    (tmp_path / "tolerances.yaml").write_text("scores.json: {f1: 0.1}")
    commit(project)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", [None, "{}", '{"f1": NaN}', '{"f1": null}', '{"test": {"f1": 0.8}}'])
def test_a_metric_that_is_gone_fails(scored, text):
    Path("scores.json").unlink()
    if text:
        Path("scores.json").write_text(text)
    assert [(one.verdict, one.fails) for one in compare_metrics()] == [(Verdict.GONE, True)]


@pytest.mark.parametrize(
    ("file", "text", "revision", "message"),
    [
        ("scores.json", '{"f1": 0.', "HEAD", "scores.json is no JSON object"),
        ("scores.json", "{}", "--all", "--all is no commit"),
        ("tolerances.yaml", "scores.json: {f2: 0.1}", "HEAD", "HEAD has none of the metrics"),
        ("tolerances.yaml", "scores.json: {f1: -1}", "HEAD", "tolerances.yaml: scores.json.f1"),
    ],
)
def test_what_cannot_be_compared_does_not_pass(scored, file, text, revision, message):
    Path(file).write_text(text)
    with pytest.raises(InputError, match=message):
        compare_metrics(revision)
