"""The pretrained engine, on real transformers and CTranslate2. Where there is a GPU, training runs on it."""

import json
import shutil
from dataclasses import replace

import pytest
import sacrebleu
import torch
from tiny_pretrained import tiny_m2m, tiny_marian
from tiny_translator import DOMAIN_WORDS, GENERIC_WORDS, toy_pairs

from joblingua.errors import InputError, TrainingError
from joblingua.text.documents import Segment
from joblingua.translator.corpora.ads import Ad
from joblingua.translator.engines.decoder import rounded_length
from joblingua.translator.engines.interface import Decoding
from joblingua.translator.engines.opening import open_engine, open_export
from joblingua.translator.engines.packaging import Packaging
from joblingua.translator.engines.pretrained import conversion
from joblingua.translator.engines.pretrained.loading import load_network
from joblingua.translator.engines.pretrained.models import read_models, write_models
from joblingua.translator.engines.pretrained.text import PretrainedText
from joblingua.translator.training import exporting
from joblingua.translator.training.adaptation import Adapter, Corpora, Mix
from joblingua.translator.training.curves import read_curve, read_perplexity
from joblingua.translator.training.exporting import export_model
from joblingua.translator.training.pretrained import trainer
from joblingua.translator.training.pretrained.adapting import PretrainedStart
from joblingua.translator.training.pretrained.settings import FineTuning

TEXTS = [text.replace("<ph1>", "") for pair in toy_pairs(GENERIC_WORDS | DOMAIN_WORDS, 200, 0) for text in pair[1:3]]
TUNING = FineTuning(
    updates=600,
    epochs=None,
    batch_tokens=256,
    learning_rate=0.01,
    warmup=20,
    dropout=0,
    checkpoint_interval=300,
    from_german_share=0,
    ewc_weight=1e4,
    fisher_examples=50,
)
SHORT = TUNING.model_copy(update={"updates": 30, "checkpoint_interval": 10, "warmup": 5})
GREEDY = Decoding(beam=1, no_repeat=0, int8=False)
# Some of these words are new to the model. It is unsure of them, so the two precisions can differ.
DEV = [
    Ad("", "en", (Segment(pair.foreign),), reference=(Segment(pair.german),))
    for pair in toy_pairs(GENERIC_WORDS | DOMAIN_WORDS, 100, 6)
    if "<ph1>" not in pair.foreign
]


def adapt(folder, origins, tuning=TUNING, words=GENERIC_WORDS, method="finetune", processes=1):
    base, work, output = (folder / name for name in ("base", "work", "adapted"))
    for made in (base, work, output):
        made.mkdir(parents=True, exist_ok=True)
    write_models(base, {way: str(name) for way, name in origins.items()}, {})
    corpora = Corpora(toy_pairs(GENERIC_WORDS, 200, 1), toy_pairs(GENERIC_WORDS, 50, 2), toy_pairs(words, 2000, 3), [])
    mix = Mix(concatenate=False, oversampling=1, train_on_terms=False)
    adapter = Adapter(PretrainedStart(base, tuning, 1, processes), corpora, mix)
    adapter.train(method, adapter.first_round(method, 1), work, output)
    return output


def export(model, folder, dev=(), **changes):
    folder.mkdir()
    export_model(model, replace(Packaging(folder, folder, ["en"], GREEDY, False, "toy"), **changes), folder, dev)
    return folder


def right(engine, source, target, words=GENERIC_WORDS):
    pairs = [(pair.foreign, pair.german)[:: 1 if source == "en" else -1] for pair in toy_pairs(words, 50, 4)]
    translations = engine.translate([text for text, _ in pairs], source, target)
    return sum(text == expected for text, (_, expected) in zip(translations, pairs, strict=True))


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    return tiny_marian(tmp_path_factory.mktemp("marian"), TEXTS)


@pytest.fixture(scope="module")
def taught(marian, tmp_path_factory):
    return adapt(tmp_path_factory.mktemp("taught"), {"en-de": marian})


@pytest.fixture(scope="module")
def exported(taught, tmp_path_factory):
    return export(taught, tmp_path_factory.mktemp("exported") / "export")


def test_marian_learns_and_its_export_writes_what_transformers_would(taught, exported):
    engine = open_export(exported)
    assert right(engine, "en", "de") >= 45
    assert [point["updates"] for point in read_curve(taught)] == [300, 600]
    assert read_perplexity(taught)["generic_perplexity"] < 1.3
    network, text = load_network(read_models(taught)["en-de"]), PretrainedText(read_models(taught)["en-de"])
    assert not network.get_input_embeddings().weight[network.config.pad_token_id].any()
    for pair in toy_pairs(GENERIC_WORDS | DOMAIN_WORDS, 10, 5):
        [tokens] = engine.inputs(pair.foreign, "en", "de")
        ids = network.generate(torch.tensor([text.tokenizer.convert_tokens_to_ids(tokens)]), max_new_tokens=20)
        assert engine.decode([tokens], "en", "de") == [text.tokenizer.convert_ids_to_tokens(ids[0, 1:-1].tolist())]


@pytest.mark.parametrize("tiny", [tiny_marian, tiny_m2m])
def test_the_saved_model_is_the_one_that_was_trained(tiny, tmp_path, monkeypatch):
    networks = []
    monkeypatch.setattr(trainer, "load_network", lambda *given: networks.append(load_network(*given)) or networks[0])
    adapted = adapt(tmp_path, {"en-de": tiny(tmp_path / "tiny", TEXTS)}, SHORT)
    saved = load_network(read_models(adapted)["en-de"])
    torch.testing.assert_close(saved.state_dict(), networks[0].cpu().state_dict(), rtol=0, atol=0)


def test_padding_in_a_batch_changes_no_translation(exported):
    engine, words = open_export(exported), list(GENERIC_WORDS)[:-1] * 3
    inputs = [engine.inputs(" ".join(words[:count]), "en", "de")[0] for count in range(6, 20)]
    assert len({rounded_length(len(tokens)) for tokens in inputs}) < len(set(map(len, inputs)))
    assert engine.decode(inputs, "en", "de") == [engine.decode([tokens], "en", "de")[0] for tokens in inputs]


def test_one_m2m_model_learns_both_directions_and_is_exported_once(tmp_path):
    m2m = tiny_m2m(tmp_path / "m2m", TEXTS)
    tuning = TUNING.model_copy(update={"from_german_share": 1, "updates": 400})
    folder = export(adapt(tmp_path, {"en-de": m2m, "de-en": m2m}, tuning), tmp_path / "export", both_ways=True)
    assert right(open_export(folder), "en", "de") >= 40
    one_way_back = {word: german for word, german in GENERIC_WORDS.items() if german != "Meer"}
    assert right(open_export(folder), "de", "en", one_way_back) >= 40
    assert len(list(folder.rglob("model.bin"))) == 1


def test_a_direction_that_was_not_trained_keeps_its_published_model(marian, tmp_path):
    models = read_models(adapt(tmp_path, {"en-de": marian, "de-en": marian}, SHORT))
    assert models == {"en-de": str(tmp_path / "adapted/en-de"), "de-en": str(marian)}


def test_ewc_forgets_less_than_fine_tuning_at_equal_steps(taught, tmp_path):
    tuning = TUNING.model_copy(update={"updates": 60, "checkpoint_interval": 30, "warmup": 5, "ewc_weight": 1e7})
    ewc, plain = (
        read_curve(adapt(tmp_path / method, read_models(taught), tuning, DOMAIN_WORDS, method))
        for method in ("ewc", "finetune")
    )
    assert ewc[-1]["generic_perplexity"] < plain[-1]["generic_perplexity"] / 2
    assert ewc[-1]["train_perplexity"] < ewc[0]["train_perplexity"]


def test_two_processes_share_each_pass(marian, tmp_path, monkeypatch):
    tuning = TUNING.model_copy(update={"epochs": 2, "checkpoint_interval": 10})
    alone = read_curve(adapt(tmp_path / "one", {"en-de": marian}, tuning))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    shared = read_curve(adapt(tmp_path / "two", {"en-de": marian}, tuning, processes=2))
    assert shared[-1]["updates"] == alone[-1]["updates"] / 2
    assert shared[-1]["generic_perplexity"] < shared[0]["generic_perplexity"] / 2


def test_killed_training_goes_on_from_its_last_whole_checkpoint_as_an_unbroken_run(marian, tmp_path, monkeypatch):
    batches, update = [], trainer._Trainer.training_step

    def note(self, model, batch, *rest):
        batches.append(batch["input_ids"].tolist())
        if len(batches) == 25:
            raise KeyboardInterrupt
        return update(self, model, batch, *rest)

    monkeypatch.setattr(trainer._Trainer, "training_step", note)
    with pytest.raises(KeyboardInterrupt):
        adapt(tmp_path, {"en-de": marian}, SHORT)
    (tmp_path / "work/en-de/checkpoints/checkpoint-25").mkdir()
    assert [point["updates"] for point in read_curve(adapt(tmp_path, {"en-de": marian}, SHORT))] == [10, 20, 30]
    assert len(batches) == 25 + 10
    (tmp_path / "unbroken").mkdir()
    adapt(tmp_path / "unbroken", {"en-de": marian}, SHORT)
    assert batches[:20] + batches[25:35] == batches[35:]


def test_a_loss_that_is_not_finite_saves_no_model(marian, tmp_path):
    with pytest.raises(TrainingError, match="no model was saved"):
        adapt(tmp_path, {"en-de": marian}, SHORT.model_copy(update={"learning_rate": 1e30, "warmup": 0}))
    assert not list((tmp_path / "adapted").iterdir())


@pytest.mark.parametrize(("score", "int8"), [(61, True), (59.51, True), (59.5, False), (40, False)])
def test_int8_stays_only_where_it_costs_under_half_a_point(taught, tmp_path, monkeypatch, score, int8):
    # What int8 costs a tiny model differs by CPU, so the scores are given.
    monkeypatch.setattr(exporting, "_chrf", lambda export, dev, int8: score if int8 else 60)
    folder = export(taught, tmp_path / "export", DEV, decoding=GREEDY.but(int8=True))
    assert open_export(folder).decoding.int8 is int8


def test_the_export_records_each_precision_s_own_dev_score(taught, tmp_path):
    folder = export(taught, tmp_path / "export", DEV, decoding=GREEDY.but(int8=True))
    sources, references = [ad.segments[0].text for ad in DEV], [ad.reference[0].text for ad in DEV]
    scores = {
        name: sacrebleu.corpus_chrf(open_export(folder, int8=int8).translate(sources, "en", "de"), [references]).score
        for name, int8 in (("float32", False), ("int8", True))
    }
    assert json.loads((folder / "joblingua.json").read_text())["dev_chrf"] == pytest.approx(scores, abs=0.01)


def test_int8_stays_off_without_dev_text(taught, tmp_path):
    folder = export(taught, tmp_path / "export", decoding=GREEDY.but(int8=True))
    assert open_export(folder).decoding.int8 is False
    assert json.loads((folder / "joblingua.json").read_text())["dev_chrf"] == {}


def test_a_long_segment_is_split_and_never_cut(exported):
    engine, segment = open_export(exported), ", ".join(["dog house sea"] * 40)
    parts = engine.inputs(segment, "en", "de")
    assert max(map(len, parts)) <= 32
    assert engine.output([part[:-1] for part in parts], segment, "en", "de") == segment


@pytest.mark.parametrize(
    ("segment", "text"),
    [("RED DOG", "Red dog"), ("OLD IT HOUSE <ph1>", "Old IT house QZ1"), ("red dog.", "Red dog."), ("EFZ", "EFZ")],
)
def test_capitals_reach_the_model_in_sentence_case(marian, segment, text):
    model = PretrainedText(str(marian))
    assert model.inputs(segment, "en", "de") == [[*model.tokenizer.convert_ids_to_tokens(model.tokenizer.encode(text))]]


def test_a_published_model_is_converted_once_and_again_when_it_changes(taught, tmp_path, monkeypatch):
    monkeypatch.setenv("JOBLINGUA_CACHE", str(tmp_path / "cache"))
    folder = shutil.copytree(taught / "en-de", tmp_path / "mt-en-de")
    converted, convert = [], conversion.convert
    monkeypatch.setattr(conversion, "convert", lambda *arguments: converted.append(convert(*arguments)))
    for name in (str(folder), str(tmp_path / "mt-{language}-de")):
        assert open_engine(name).translate(["red dog"], "en", "de") == ["rot Hund"]
    assert open_engine(folder).languages == ["en"]
    assert len(converted) == 1
    (folder / "README.md").write_text("A new release.")
    open_engine(folder)
    assert len(converted) == 2


def test_a_reversed_model_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("JOBLINGUA_CACHE", str(tmp_path / "cache"))
    with pytest.raises(InputError, match="does not translate into German"):
        open_engine(tiny_marian(tmp_path / "reverse", TEXTS, "de", "en"))


@pytest.mark.parametrize("name", ["en-de/model.bin", "en-de/tokenizer/source.spm"])
def test_a_damaged_export_is_refused_by_name(exported, tmp_path, name):
    folder = shutil.copytree(exported, tmp_path / "damaged")
    content = bytearray((folder / name).read_bytes())
    content[-20] ^= 1
    (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=f"damaged.*{name}"):
        open_engine(folder)


def test_t5_translates_as_published(tmp_path, monkeypatch):
    monkeypatch.setenv("JOBLINGUA_CACHE", str(tmp_path))
    engine = open_engine("google-t5/t5-small", beam=1)
    assert engine.languages == ["en"]
    assert engine.translate(["WE ARE LOOKING FOR A COOK", "Write to <ph1>."], "en", "de") == [
        "Wir suchen einen Koch",
        "Schreiben Sie an <ph1>.",
    ]
    assert [engine.knows(character, "en") for character in "éÖ™★"] == [True, False, False, False]
