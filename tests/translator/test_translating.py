from types import SimpleNamespace

import pytest
from scripted_engine import ScriptedEngine

from joblingua.text.documents import Segment, split_document
from joblingua.text.words import comparison_key
from joblingua.translator.concatenation import concatenate_pairs, translate_documents
from joblingua.translator.corpora.ads import Ad
from joblingua.translator.corpora.pairs import Pair
from joblingua.translator.corpora.splits import Split
from joblingua.translator.corpora.synthesis import back_translate, forward_translate
from joblingua.translator.corpora.synthetic_filter import filter_synthetic
from joblingua.translator.evaluation.terminology import term_accuracy
from joblingua.translator.glossary import Glossary, count_terms
from joblingua.translator.training.adaptation import Adapter, Corpora, Mix
from joblingua.translator.translating import AdTranslator

GLOSSARY = Glossary(
    [
        {"de": "EFZ", "fr": "CFC"},
        {"de": "HF", "fr": "ES"},
        {"de": "Koch", "fr": "cuisinier"},
        {"de": "Küchenchef", "fr": "cuisinier en chef"},
        {"de": "Pflegehilfe", "fr": "aide d’hôpital"},
    ]
)


def test_segments_are_joined_in_twos_and_never_across_ads():
    engine, documents = (
        ScriptedEngine(concatenates=True),
        [["a", "b", "c"], ["d <ph1>", "e <ph1>"], [], ["f" * 40, "g", "h"]],
    )
    assert translate_documents(engine, documents, "en", "de") == documents
    assert engine.inputs == ["a <seg> b", "d <ph1> <seg> e <ph2>", "g <seg> h", "c", "f" * 40]


@pytest.mark.parametrize("faulty", ["a b", "a <seg> b <seg> b", "a b <seg>", ""])
def test_a_wrong_number_of_separators_leads_to_single_segments(faulty):
    engine = ScriptedEngine(lambda text: faulty if "<seg>" in text else text.upper(), concatenates=True)
    assert translate_documents(engine, [["a", "b"]], "en", "de") == [["A", "B"]]


def test_training_pairs_are_joined_only_where_they_follow_one_another():
    places = [("en", 0, 0), ("en", 0, 1), ("en", 0, 2), ("en", 0, 4), ("en", 1, 5), ("fr", 1, 6), ("fr", 1, 7)]
    pairs = [Pair(language, f"d{n}", f"f{n}", "train", document, n) for language, document, n in places]
    joined = concatenate_pairs(pairs, fits=lambda text, _: "f7" not in text)
    assert [pair.german for pair in joined] == ["d0 <seg> d1", "d1 <seg> d2", "d4", "d5", "d6", "d7"]


def test_layout_and_contact_details_stay():
    text = "cook\n\n- ask jobs@example.org\n- 80 %"
    [translation] = AdTranslator(ScriptedEngine(lambda s: s.replace("ask", "frag"))).translate(
        [split_document(text, "en")], "en"
    )
    assert translation.text == text.replace("ask", "frag")


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("un CFC de Cuisinier", ["EFZ", "Koch"]),
        ("tu es diplômé ES", ["HF"]),
        ("cuisinier en chef (CFC)", ["Küchenchef", "EFZ"]),
        ("aide d'hôpital", ["Pflegehilfe"]),
        ("cuisiniers CFCs TESTS", []),
    ],
)
def test_finds_glossary_terms(text, terms):
    assert [match.german for match in GLOSSARY.find(text, "fr")] == terms
    assert GLOSSARY.find(text, "it") == []


def test_a_term_listed_twice_has_to_stand_twice():
    assert count_terms("Koch EFZ, kein Kochen, efz", ["EFZ", "EFZ", "Koch"]) == 2


def test_term_accuracy_tells_the_model_from_its_guard():
    ad = Ad("1", "fr", (Segment("un CFC requis"), Segment("perdu ES"), Segment("rien")), split=Split.DEV)
    engine = ScriptedEngine(lambda text: "verloren" if "perdu" in text else text)
    translators = {
        "none": AdTranslator(engine),
        "placeholders": AdTranslator(engine, GLOSSARY),
        "constrained": AdTranslator(engine, GLOSSARY, lambda s, *_: "ein EFZ" if "CFC" in s.text else None),
    }
    scores = term_accuracy([ad], translators, 10)
    assert scores == {
        "dev": {
            "segments": 2,
            "terms": 2,
            "none": {"own": 0, "guarded": 0},
            "placeholders": {"own": 0.5, "guarded": 1},
            "constrained": {"own": 0.5, "guarded": 1},
        },
        "test": {"segments": 0, "terms": 0},
    }


def test_the_mixes_follow_the_thesis():
    def pairs(name, count):
        return [Pair("en", name, str(number), document=number) for number in range(count)]

    def counts(mixed):
        names = [pair.german for pair in mixed]
        return [names.count(name) for name in ("domain", "terms", "generic", "synthetic")]

    corpora = Corpora(pairs("generic", 1000), [], pairs("domain", 10), pairs("terms", 5))
    adapter = Adapter(SimpleNamespace(seed=1), corpora, Mix(concatenate=False, oversampling=3, train_on_terms=True))
    assert counts(adapter.first_round("finetune", 1)) == [10, 5, 0, 0]
    assert counts(adapter.first_round("mixed", 1)) == [30, 5, 35, 0]
    assert counts(adapter.first_round("mixed", 2)) == [30, 5, 70, 0]
    assert counts(adapter.first_round("ewc", 1)) == [30, 5, 0, 0]
    assert counts(adapter.synthetic_round("mixed", pairs("synthetic", 65), 0.25)) == [30, 5, 50, 65]
    assert counts(adapter.synthetic_round("mixed", pairs("synthetic", 965), 0.5)) == [30, 5, 500, 965]
    assert counts(adapter.synthetic_round("ewc", pairs("synthetic", 65), 0.5)) == [30, 5, 0, 65]


def test_synthetic_data_keeps_the_real_side_and_leaves_test_text_out():
    def ad(language, split, *texts):
        return Ad("1", language, tuple(map(Segment, texts)), split=split)

    ads = [
        ad("de", Split.TRAIN, "eins", "Geheim!", "bekannt", "eins", "42", "zwei", "drei"),
        ad("de", Split.TEST, "geheim"),
        ad("fr", Split.TRAIN, "un"),
        ad("fr", Split.DEV, "deux"),
    ]
    engine, domain = ScriptedEngine(str.upper), [Pair("en", "bekannt", "known")]
    engine.languages = ("en", "fr")
    back, tally = back_translate(ads, engine, domain, most=2, seed=1)
    assert [(pair.language, pair.german, pair.foreign, pair.position) for pair in back] == [
        (language, german, german.upper(), position)
        for language in ("en", "fr")
        for german, position in (("eins", 0), ("zwei", 5))
    ]
    assert tally.dropped == dict.fromkeys(
        ["dev or test text", "has a real translation", "duplicate", "no words", "over the cap"], 2
    )
    assert [pair[:3] for pair in forward_translate(ads, engine, domain, 2, 1)[0]] == [("fr", "UN", "un")]


@pytest.mark.parametrize(
    ("english", "fault"),
    [
        ("you look after our guests in the evening", None),
        ("Sie betreuen am Abend unsere Gäste", "copy"),
        ("vous accueillez nos clients pendant la soirée", "wrong language"),
        ("you look after our guests " + "and our guests " * 5, "runaway length"),
        ("you look after our guests at <ph1>", "placeholders differ"),
        ("this sentence stands in the test set", "dev or test text"),
    ],
)
def test_filters_synthetic_pairs(english, fault):
    pair = Pair("en", "Sie betreuen am Abend unsere Gäste", english)
    kept, tally = filter_synthetic([pair], {comparison_key("This sentence stands in the test set.")})
    assert (kept, list(tally.dropped)) == (([], [fault]) if fault else ([pair], []))
