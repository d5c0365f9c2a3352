"""Real transformers on tiny models. Needs no language tools, so that it also runs on a bare GPU machine."""

import json
import random

import pytest
import torch
from tiny_published import tiny_mt5, tiny_opus
from tiny_writer import tiny_marian, tiny_t5, tiny_training

from joblingua.errors import InputError, TrainingError
from joblingua.writer.training.model import sampling
from joblingua.writer.training.model.sampling import draw, sample
from joblingua.writer.training.model.settings import TrainingSettings, VocabularySettings
from joblingua.writer.training.model.storage import load_model, load_pretrained
from joblingua.writer.training.model.training import Corpus, Epoch, best_epoch, fine_tune, length_batches, save_trained
from joblingua.writer.training.model.translation import translate_texts
from joblingua.writer.training.model.vocabulary import fit_vocabulary

LESSONS = {"<HOURS> in English": "hours per month", "<LOCATION> in Dutch": "Werken in België"}
CORPUS = Corpus(list(LESSONS) * 8, list(LESSONS.values()) * 8)
CUT = VocabularySettings(cut=True, new_word_count=2)
WHOLE = VocabularySettings(cut=False, new_word_count=None)


@pytest.fixture(scope="module")
def t5(tmp_path_factory):
    return tiny_t5(tmp_path_factory.mktemp("t5"))


def settings(model, **changes):
    return TrainingSettings(**tiny_training(model, **{"epoch_lines": 64, "batch_size": 4} | changes))


def accuracy(model):
    texts = sample(model, list(LESSONS), [1, 2], top_k=1)
    return sum(text == wanted for text, wanted in zip(texts, LESSONS.values(), strict=True)) / len(texts)


def weights(model):
    return torch.cat([weight.detach().flatten() for weight in model.network.parameters()])


@pytest.mark.parametrize("family", ["t5", "mt5"])
def test_learns_and_is_the_same_model_after_saving(family, tmp_path):
    base = tiny_t5(tmp_path / "base", family)
    model, curve = fine_tune(CORPUS, accuracy, settings(base, epochs=4), 1, tmp_path)
    assert curve[-1].loss < curve[0].loss / 2
    assert accuracy(model) == 1
    save_trained(model, curve, tmp_path / "saved")
    loaded = load_model(tmp_path / "saved")
    assert accuracy(loaded) == 1
    assert sample(loaded, ["new"] * 20, range(20), 10) == sample(model, ["new"] * 20, range(20), 10)
    assert {file.suffix for file in (tmp_path / "saved").iterdir()} == {".json", ".safetensors"}


@pytest.mark.slow
def test_mt5_as_published_learns_without_its_sentinels(tmp_path):
    base = tiny_mt5(tmp_path / "base", list(LESSONS.values()))
    model, curve = fine_tune(CORPUS, accuracy, settings(base, epochs=4, vocabulary=WHOLE), 1, tmp_path)
    save_trained(model, curve, tmp_path / "saved")
    loaded = load_model(tmp_path / "saved")
    assert accuracy(loaded) == 1
    assert not [piece for piece in loaded.tokenizer.get_vocab() if "extra_id" in piece]


@pytest.mark.slow
def test_opus_mt_as_published_gets_plain_signs_and_no_false_tag(tmp_path):
    model, seen = str(tiny_opus(tmp_path / "opus", ["per maand"], ["per month"])), []

    def record(module, inputs):
        if type(module) is torch.nn.Embedding:
            seen.append(inputs[0].flatten().tolist())

    with torch.nn.modules.module.register_module_forward_pre_hook(record):
        translate_texts(model, [">>per maand<< – „per“"], "nl", "en")
    tokens = list(json.loads((tmp_path / "opus/vocab.json").read_text()))
    assert "".join(tokens[index] for index in seen[0]) == '▁>>per▁maand<<▁-▁"per"</s>'


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("family", ["t5", "mt5"])
def test_trains_in_bf16_and_resumes_on_the_gpu(family, tmp_path):
    base, seen = tiny_t5(tmp_path / "base", family), set()

    def record(module, inputs, output):
        if isinstance(module, torch.nn.Linear) and module.training:
            seen.add((output.device.type, output.dtype))

    with torch.nn.modules.module.register_module_forward_hook(record):
        with pytest.raises(KeyboardInterrupt):
            fine_tune(CORPUS, killed_at(2), settings(base, epochs=4), 1, tmp_path)
        model, curve = fine_tune(CORPUS, accuracy, settings(base, epochs=4), 1, tmp_path)
    assert seen == {("cuda", torch.bfloat16)}
    save_trained(model, curve, tmp_path / "saved")
    loaded = load_model(tmp_path / "saved")
    assert loaded.network.device.type == "cuda"
    assert accuracy(loaded) == 1
    assert sample(loaded, list(LESSONS), [1, 2], top_k=1, exact=False) == list(LESSONS.values())
    assert len(translate_texts(str(tiny_marian(tmp_path / "marian")), ["per maand", "uur"], "nl", "en")) == 2


def killed_at(epoch):
    scores = iter([0.0] * (epoch - 1))

    def evaluate(model):
        if (score := next(scores, None)) is None:
            raise KeyboardInterrupt
        return score

    return evaluate


@pytest.mark.skipif(torch.cuda.is_available(), reason="CUDA's sums are not repeatable to the bit")
def test_killed_training_resumes_and_ends_as_an_unbroken_run(t5, tmp_path):
    chosen = settings(t5, epochs=3, dropout=0.1, epoch_lines=12)
    unbroken, curve = fine_tune(CORPUS, lambda model: 0.0, chosen, 1, tmp_path / "unbroken")
    with pytest.raises(KeyboardInterrupt):
        fine_tune(CORPUS, killed_at(3), chosen, 1, tmp_path / "killed")
    # With room for one evaluation only, a run that started again would be killed again.
    resumed, resumed_curve = fine_tune(CORPUS, killed_at(2), chosen, 1, tmp_path / "killed")
    assert resumed_curve == curve
    assert torch.equal(weights(resumed), weights(unbroken))


def test_keeps_the_epoch_with_the_best_dev_accuracy(t5, tmp_path):
    scores, snapshots = iter([0.2, 0.9, 0.5]), []

    def evaluate(model):
        snapshots.append(weights(model))
        return next(scores)

    model, curve = fine_tune(CORPUS, evaluate, settings(t5, epochs=3, epoch_lines=8), 1, tmp_path)
    assert best_epoch(curve).epoch == 2
    assert [torch.equal(weights(model), snapshot) for snapshot in snapshots] == [False, True, False]


def test_the_later_epoch_wins_a_tie():
    assert best_epoch([Epoch(1, 1, 2.0, 0.5), Epoch(2, 2, 1.0, 0.5)]).epoch == 2


@pytest.mark.parametrize(("epoch_lines", "updates"), [(None, [4, 8]), (40, [10, 20])])
def test_an_epoch_is_one_pass_or_a_fixed_number_of_lines(t5, tmp_path, epoch_lines, updates):
    _, curve = fine_tune(CORPUS, lambda model: 0.0, settings(t5, epoch_lines=epoch_lines), 1, tmp_path)
    assert [epoch.updates for epoch in curve] == updates


def test_a_loss_that_is_not_finite_fails_and_saves_nothing(t5, tmp_path):
    with pytest.raises(TrainingError, match="no model was saved"):
        fine_tune(CORPUS, accuracy, settings(t5, learning_rate=1e30), 1, tmp_path)
    assert not list(tmp_path.iterdir())


def test_batches_hold_each_line_once():
    pairs = [([1] * (number % 7), [number]) for number in range(101)]
    batches = length_batches(pairs, 4, random.Random(1))
    assert sorted(pair for batch in batches for pair in batch) == sorted(pairs)
    assert len(batches) == 26


@pytest.mark.parametrize("vocabulary", [CUT, WHOLE])
def test_no_character_is_lost(t5, vocabulary):
    text = "<LOCATION> België, Súdwest-Fryslân, Forlì, 's-Hertogenbosch, Łódź, Iași {place} € 2500"
    original = load_pretrained(str(t5))
    assert original.tokenizer.token_to_id("<unk>") in original.encode([text])[0]
    model = fit_vocabulary(original, ["per month"], [], "ș", vocabulary)
    assert model.tokenizer.decode(model.encode([text])[0][:-1]) == text
    assert model.tokenizer.token_to_id("<extra_id_0>") is None
    assert (model.tokenizer.token_to_id("▁unused") is None) == vocabulary.cut


def test_kept_pieces_keep_their_weights(t5):
    def rows(model):
        index = model.tokenizer.token_to_id("▁month")
        return torch.cat([model.network.shared.weight[index], model.network.lm_head.weight[index]]).detach()

    model = load_pretrained(str(t5))
    before = rows(model)
    assert torch.equal(rows(fit_vocabulary(model, ["per month"], [], "", CUT)), before)


def test_frequent_words_become_pieces_but_names_and_numbers_do_not(t5):
    model = fit_vocabulary(load_pretrained(str(t5)), ["salaris Zwolle {place} 2500"] * 2, ["Zwolle"], "", CUT)
    pieces = model.tokenizer.encode("salaris {place} Zwolle 2500", add_special_tokens=False).tokens
    assert pieces == ["▁salaris", "▁{place}", *"▁Zwolle▁2500"]


def test_a_sample_depends_on_its_own_seed_alone(t5, monkeypatch):
    model = fit_vocabulary(load_pretrained(str(t5)), ["per month"], [], "", WHOLE)
    # Makes rows end at different steps, so that the batch shrinks on the way.
    model.network.lm_head.weight.data[model.network.config.eos_token_id] *= 3
    prompts, seeds = ["per month " * (1 + row % 4) for row in range(12)], list(range(12))
    together = sample(model, prompts, seeds, 10)
    assert len(set(map(len, together))) > 3
    assert sample(model, prompts[::-1], seeds[::-1], 10) == together[::-1]
    monkeypatch.setattr(sampling, "BATCH_SIZE", 1)
    assert sample(model, prompts, seeds, 10) == together


@pytest.mark.parametrize(("uniform", "piece"), [(0.0, 2), (0.62, 2), (0.63, 0), (0.999, 0)])
def test_draws_from_the_top_k_alone(uniform, piece):
    logits = torch.tensor([[0.3, 0.2, 0.5]]).log()
    assert draw(logits, torch.tensor([uniform]), top_k=2).item() == piece


@pytest.mark.parametrize("build", [tiny_marian, tiny_t5])
def test_translations_come_back_in_order(build, tmp_path):
    texts = ["een salaris per maand", "uur", "een salaris per maand"]
    first, _, third = translate_texts(str(build(tmp_path)), texts, "nl", "en")
    assert first == third == translate_texts(str(tmp_path), texts[:1], "nl", "en")[0]


def test_refuses_folders_that_hold_no_usable_model(t5, tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        load_pretrained(str(tmp_path))
    with pytest.raises(InputError, match="is a marian model"):
        load_pretrained(str(tiny_marian(tmp_path / "marian")))
    with pytest.raises(InputError, match="holds no writer model"):
        load_model(t5)
    (tmp_path / "joblingua.json").write_text(json.dumps({"kind": "writer model", "format": 2}))
    with pytest.raises(InputError, match="Upgrade joblingua"):
        load_model(tmp_path)
