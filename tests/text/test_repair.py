import pytest
import spacy

from joblingua.errors import InputError
from joblingua.tally import Tally
from joblingua.text.repair import Repairer
from joblingua.text.truecasing import Truecaser
from joblingua.text.umlauts import UmlautRestorer

CORPUS = [["Wir suchen eine Fachkraft für die Pflege in Zürich.", "Die Pflege ist uns wichtig, sagt Frau Baer."]]


@pytest.mark.parametrize(
    ("spelt_out", "restored"),
    [
        ("fuer Aerzte OEFFENTLICH", "für Ärzte ÖFFENTLICH"),
        ("Geschaeftsfuehrer erfuellen Muellabfuhr", "Geschäftsführer erfüllen Müllabfuhr"),
        ("Steuererklaerung Kundenbetreuer Bauernhoefe", "Steuererklärung Kundenbetreuer Bauernhöfe"),
        ("Zuerich zuegig bueroeinrichtung", "Zürich zügig büroeinrichtung"),
        ("Flaeche gefluegel gruen gluecklich", "Fläche geflügel grün glücklich"),
    ],
)
def test_restores_umlauts_by_rule(spelt_out, restored):
    assert UmlautRestorer("de").restore(spelt_out) == restored


@pytest.mark.parametrize(
    "word",
    [
        *("Michael", "eventuell", "aktuelle", "manuell", "individuell", "neue", "Quelle", "Dauer", "zuerst", "Israel"),
        *("Poesie", "Koeffizient", "Elektroenergie", "Samuel", "Aerodynamik", "Revenue", "Influencer", "zueinander"),
    ],
)
def test_leaves_two_vowels(word):
    assert UmlautRestorer("de").restore(word) == word


def test_the_corpus_overrules_the_rules():
    assert (
        UmlautRestorer("de", CORPUS[0] + [" ".join(CORPUS[0])]).restore("Frau Baer, Herr Baumgaertner")
        == "Frau Baer, Herr Baumgärtner"
    )


@pytest.mark.parametrize(
    ("language", "document", "repaired", "findings"),
    [
        (
            "de",
            "wir suchen fuer die pflege in zuerich",
            "Wir suchen für die Pflege in Zürich",
            ["truecased", "umlauts restored"],
        ),
        ("de", "Frau Mueller führt das Team", "Frau Mueller führt das Team", []),
        ("de", "Frau Mueller leitet das Team", "Frau Mueller leitet das Team", []),
        ("de", "Pflege f\ufffdr alle", "Pflege f\ufffdr alle", ["holds U+FFFD"]),
        ("en", "He does fuel audits", "He does fuel audits", []),
    ],
)
def test_repairs_only_what_is_damaged(language, document, repaired, findings):
    tally = Tally()
    assert Repairer(language, CORPUS).repair([document], tally) == [repaired]
    assert sorted(tally.noted) == findings


def test_truecases_by_part_of_speech_with_a_spacy_pipeline(tmp_path):
    nlp = spacy.blank("de")
    tagger = nlp.add_pipe("attribute_ruler")
    tagger.add([[{"ORTH": "koch"}]], {"POS": "NOUN"})
    tagger.add([[{"ORTH": "bern"}]], {"POS": "PROPN"})
    nlp.to_disk(tmp_path)
    text = "wir suchen einen koch in bern: <ph1>"
    assert Repairer("de", [], str(tmp_path)).repair([text], Tally()) == ["Wir suchen einen Koch in Bern: <ph1>"]
    assert Repairer("en", [], str(tmp_path)).repair([text], Tally()) == ["Wir suchen einen koch in Bern: <ph1>"]


def test_a_missing_spacy_pipeline_is_named():
    with pytest.raises(InputError, match="xx_missing"):
        Repairer("de", [], "xx_missing")


@pytest.mark.parametrize(
    ("language", "segment", "normalised"),
    [
        ("en", "The Senior Cook works in Bern", "the senior cook works in Bern"),
        ("en", "SENIOR COOK IN BERN", "senior cook in Bern"),
        ("en", "IT and RESPONSIBILITIES", "IT and responsibilities"),
        ("de", "Die Pflege und Sie", "die Pflege und Sie"),
        ("de", "AUFGABEN", "Aufgaben"),
    ],
)
def test_normalises_capitals_that_mean_nothing(language, segment, normalised):
    corpus = ["A senior cook in Bern loves it and the work", "Für die Pflege sorgen sie"]
    assert Truecaser.learn(language, corpus).normalise(segment) == normalised
