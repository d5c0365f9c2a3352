"""Real Sockeye on a tiny model. Where there is a GPU, these run on it."""

import json
import shutil
import subprocess
import sys

import pytest
import tiny_translator
import torch
from tiny_translator import GENERIC_WORDS, TRAINING, toy_pairs

from joblingua.errors import InputError, TrainingError
from joblingua.translator.engines.sockeye.engine import ExportedEngine
from joblingua.translator.training.curves import read_curve
from joblingua.translator.training.sockeye import training as training_module
from joblingua.translator.training.sockeye.trainer import Trainer
from joblingua.translator.training.sockeye.training import WEIGHTS


def test_a_tiny_model_learns(base, engine):
    pairs = toy_pairs(GENERIC_WORDS, 50, seed=3)
    translations = engine.translate([pair.foreign for pair in pairs], "en", "de")
    assert sum(text.lower() == pair.german.lower() for text, pair in zip(translations, pairs, strict=True)) >= 45
    assert [point["updates"] for point in read_curve(base)] == [150, 300]


def test_the_export_matches_sockeye(base, export, engine):
    import ctranslate2

    # Words that the model never saw leave it unsure, so a small fault in the weights would change the output.
    pairs = toy_pairs(GENERIC_WORDS, 15, seed=4) + toy_pairs(GENERIC_WORDS | tiny_translator.DOMAIN_WORDS, 15, seed=5)
    inputs = [engine.text.inputs(pair.foreign, "en", "de")[0] for pair in pairs]
    command = [sys.executable, "-m", "sockeye.translate", "-m", base, "--beam-size=1", "--output-type=json"]
    options = ["--length-penalty-alpha=0", "--use-cpu", "--quiet"]
    text = "".join(" ".join(tokens) + "\n" for tokens in inputs)
    done = subprocess.run(command + options, input=text, capture_output=True, encoding="utf-8", check=True)
    theirs = [json.loads(line) for line in done.stdout.splitlines()]
    ours = engine.decode(inputs)
    assert [" ".join(tokens) for tokens in ours] == [line["translation"] for line in theirs]
    scores = ctranslate2.Translator(str(export)).score_batch(inputs, ours)
    assert [-sum(score.log_probs) for score in scores] == pytest.approx([line["score"] for line in theirs], abs=1e-3)


def test_a_long_segment_is_split_and_never_cut(engine):
    segment = " ".join(["dog", "house", "sea"] * 20)
    parts = engine.text.inputs(segment, "en", "de")
    assert max(map(len, parts)) <= 16
    assert [token for part in parts for token in part[1:]] == segment.split()
    assert len(engine.translate([segment], "en", "de")[0].split()) >= len(parts)


def test_a_loss_that_is_not_finite_saves_no_model(packaging, tmp_path):
    with pytest.raises(TrainingError, match="loss is nan"):
        tiny_translator.train(packaging, tmp_path, TRAINING.model_copy(update={"learning_rate": 1e30, "warmup": 0}))
    assert not list((tmp_path / "model").iterdir())


def test_a_finite_loss_that_runs_away_saves_no_model(packaging, tmp_path):
    training = TRAINING.model_copy(update={"learning_rate": 3, "warmup": 0, "updates": 20, "checkpoint_interval": 5})
    with pytest.raises(TrainingError, match="diverged"):
        tiny_translator.train(packaging, tmp_path, training)
    assert not list((tmp_path / "model").iterdir())


def test_forgetting_all_generic_text_is_no_divergence(base, packaging, tmp_path):
    other_meanings = dict(zip(GENERIC_WORDS, tiny_translator.DOMAIN_WORDS.values(), strict=False))
    training = TRAINING.model_copy(update={"updates": 120, "checkpoint_interval": 60})
    model = tiny_translator.train(packaging, tmp_path, training, words=other_meanings, start_from=base)
    last = read_curve(model)[-1]
    assert last["updates"] == 120 and last["train_perplexity"] < 2
    assert last["generic_perplexity"] > 2 * len(json.loads((model / "vocab.trg.0.json").read_bytes()))


@pytest.mark.parametrize("shard_examples", [1_000_000, 300])
def test_killed_training_goes_on_as_an_unbroken_run(packaging, tmp_path, monkeypatch, shard_examples):
    monkeypatch.setattr(training_module, "SHARD_EXAMPLES", shard_examples)
    training = TRAINING.model_copy(update={"updates": 30, "checkpoint_interval": 10, "warmup": 5})
    batches, update = [], Trainer._forward_backward

    def note(trainer, batch, *rest):
        batches.append(batch.source.tolist())
        if len(batches) == 25:
            raise KeyboardInterrupt
        return update(trainer, batch, *rest)

    monkeypatch.setattr(Trainer, "_forward_backward", note)
    for name in ("killed", "unbroken"):
        (tmp_path / name).mkdir()
    with pytest.raises(KeyboardInterrupt):
        tiny_translator.train(packaging, tmp_path / "killed", training)
    resumed = tiny_translator.train(packaging, tmp_path / "killed", training)
    assert len(batches) == 25 + 10
    unbroken = tiny_translator.train(packaging, tmp_path / "unbroken", training)
    assert batches[:20] + batches[25:35] == batches[35:]
    assert [point["updates"] for point in read_curve(resumed)] == [10, 20, 30]
    if not torch.cuda.is_available():  # a GPU's sums differ from run to run
        torch.testing.assert_close(torch.load(resumed / WEIGHTS), torch.load(unbroken / WEIGHTS), rtol=0, atol=0)


def test_two_processes_share_the_training(packaging, tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    monkeypatch.setattr(training_module, "SHARD_EXAMPLES", 1000)
    training = TRAINING.model_copy(update={"updates": 120, "checkpoint_interval": 60})
    first, last = read_curve(tiny_translator.train(packaging, tmp_path, training, processes=2))
    assert last["generic_perplexity"] < first["generic_perplexity"] < 4
    assert "B=100" in (tmp_path / "work/model/secondary_worker_logs/1.log").read_text()
    assert len(list((tmp_path / "work/data/shards").glob("shard.*"))) == 2


@pytest.mark.parametrize("name", ["model.bin", "bpe.codes", "vocabulary.json", "truecasers.json", "joblingua.json"])
def test_a_damaged_export_is_refused_by_name(export, tmp_path, name):
    folder = shutil.copytree(export, tmp_path / "damaged")
    (folder / name).write_bytes((folder / name).read_bytes()[:17])
    with pytest.raises(InputError, match="damaged"):
        ExportedEngine(folder)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_training_takes_the_gpu(base):
    assert all(tensor.is_cuda for tensor in torch.load(base / WEIGHTS, weights_only=True).values())
