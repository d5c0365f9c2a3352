"""The whole graph under the real DVC."""

import json
from pathlib import Path

import pytest

from joblingua.report.f1_table import f1_table
from joblingua.scoring.items import headline, read_items, score_items
from joblingua.text.words import comparison_key
from joblingua.translator.corpora.ads import held_out_keys, read_ads
from joblingua.translator.corpora.pairs import read_pairs

pytestmark = pytest.mark.slow


@pytest.fixture
def project(trained, tmp_path):
    return trained.copy(tmp_path)


def test_both_tracks_report_dev_on_top_and_test_apart(trained):
    for track, keys in (("writer", {"input_accuracy", "language_accuracy"}), ("translator", {"classifier_f1", "bleu"})):
        metrics = trained.json(f"metrics/{track}.json")
        assert keys <= metrics.keys() & metrics["test"].keys()
    test = trained.json("metrics/translator/details.json")["test"]
    assert test["model"].keys() == test["untranslated"].keys()
    assert test["reference"]["all"]["weighted_f1"] > test["untranslated"]["all"]["weighted_f1"]


def test_the_title_memory_is_exported_and_the_models_own_f1_stays_apart(trained):
    assert trained.json("models/translator/export/joblingua.json")["title_memory"]
    assert trained.json("models/calibration/joblingua.json")["title_memory"]
    metrics = trained.json("metrics/translator.json")
    # The tiny translator has learnt next to nothing, so whatever the classifier gets right comes from the titles.
    assert metrics["real_ads_f1"] > metrics["real_ads_f1_without_title_memory"]


def test_no_corpus_holds_test_text(trained):
    held_out = held_out_keys(read_ads(trained.root / "data/clean/ads"))
    pairs = [pair for name in ("generic", "domain", "terms") for pair in read_pairs(trained.root / "data/clean" / name)]
    assert held_out and pairs
    assert held_out.isdisjoint(comparison_key(text) for pair in pairs for text in (pair.german, pair.foreign))


def test_editing_a_module_outdates_the_stages_that_import_it_and_no_others(project):
    assert project.repro() == {"prepare"}
    with (project.root / "src/joblingua/translator/corpora/synthetic_filter.py").open("a") as module:
        module.write("EDITED = True\n")
    assert project.repro() == {"prepare", "filter_synthetic", "improve_teacher"}


def test_a_variant_reuses_the_base_model_and_leaves_the_other_track_alone(project):
    project.set(translator__synthetic="back_forward", translator__rounds=2, translator__readaptation="ewc")
    project.set(translator__glossary="constrained", baselines__preprocessing_study=True)
    ran = project.repro()
    assert {"improve_teacher", "back_translate", "forward_translate", "readapt", "score_translator"} <= ran
    assert not {"train_base", "adapt", "train_classifier"} & ran
    assert not any(stage.startswith("writer") for stage in ran)
    assert project.json("models/translator/better_teacher/counts.json").keys() == {"round_1_back", "round_1_forward"}
    assert project.json("data/synthetic/back/counts.json")["back"]["read"] == 3 * 40
    assert "readapted" in project.json("metrics/translator/training.json")
    assert "study_digits_zeroed" in project.json("metrics/translator/details.json")["test"]


def test_an_experiment_in_a_temporary_workspace_takes_the_users_classifier(project):
    (project.root / "mine.py").write_text("def predict(texts):\n    return ['Health'] * len(texts)\n")
    project.run("git", "config", "user.name", "Test")
    project.run("git", "config", "user.email", "test@example.org")
    project.run("git", "add", ".")
    project.run("git", "commit", "-m", "Baseline")
    done = project.run("dvc", "exp", "run", "--temp", "--name", "own", "-S", "classifier.function='mine:predict'")
    assert "Running stage 'train_base'" not in done.stdout
    details = json.loads(project.run("git", "show", f"{exp_ref(project)}:metrics/translator/details.json").stdout)
    reports = [scores.get("classes", {}) for scores in details["test"]["model"].values()]
    assert {name for report in reports for name, scores in report.items() if scores["recall"]} == {"Health"}


def exp_ref(project):
    return project.run("git", "for-each-ref", "--format=%(refname)", "refs/exps/*/*/own").stdout.strip()


def test_a_track_without_files_is_skipped_without_torch(project):
    for name in ("ads.jsonl", "generic.tsv", "domain.tsv", "terms.tsv"):
        (project.root / "data/raw/sample" / name).unlink()
    before = project.json("metrics/writer.json")
    (project.root / "src/torch.py").write_text("raise SystemExit('a stage imported torch')")
    project.repro()
    assert project.json("metrics/translator.json") == {}
    assert project.json("metrics/writer.json") == before


def test_a_record_gives_the_scores_back_and_holds_no_text(project):
    project.run("python", "-m", "joblingua.report.record", "translator", "tiny")
    record = project.root / "results/tiny"
    rebuilt = headline(score_items(read_items(record)))
    scores = project.json("metrics/translator.json")
    assert rebuilt.pop("test").items() <= scores.pop("test").items()
    assert rebuilt.items() <= scores.items()
    assert f"| tiny | {rebuilt['classifier_f1']:.3f} |" in f1_table([record])
    stored = (record / "joblingua.json").read_text() + repr(read_items(record))
    sentences = [segment.text for ad in read_ads(project.root / "data/clean/ads") for segment in ad.segments]
    assert not [sentence for sentence in sentences if len(sentence) > 30 and sentence in stored]


def test_classify_uses_the_projects_models_from_any_folder_in_it(trained, tmp_path, monkeypatch):
    from joblingua.serving.classifying import classify_file

    monkeypatch.chdir(trained.root / "data/raw")
    ads = list(classify_file(Path("sample/ads.jsonl")))
    scored = [item for item in read_items(trained.root / "data/scored/translator") if item.system == "model"]
    by_id = {ad.id: ad for ad in ads}
    assert scored
    assert [(by_id[item.id].field, by_id[item.id].confidence) for item in scored] == [
        (item.predicted, item.confidence) for item in scored
    ]
