import pytest
from scripted_engine import ScriptedEngine

from joblingua.files.reading import Row
from joblingua.translator.rows import translate_rows
from joblingua.translator.translating import AdTranslator

ENGLISH = "We are looking for a cook who will join our team in the centre of the town as soon as possible."
GERMAN = "Wir suchen für unser Restaurant in der Innenstadt einen Koch, der unser Team ab sofort verstärkt."
SPANISH = "Buscamos un cocinero con experiencia para nuestro restaurante en el centro de la ciudad, con contrato fijo."
POLISH = "Poszukujemy kucharza z doświadczeniem do naszej restauracji w centrum miasta, oferujemy umowę o pracę."


def translate(text, language="", rewrite=str, title=""):
    row = Row(1, "ads.csv, row 2", {"title": title, "text": text, "language": language})
    return translate_rows([row], AdTranslator(ScriptedEngine(rewrite)))[0]


@pytest.mark.parametrize(
    "text",
    [
        "## cook\n\n\n\n- cook\n    * cook. Then cook\n\t1. cook\n• cook • cook",
        "cook\n---\n\n2) cook",
    ],
)
def test_the_layout_stays(text):
    ad = translate(text, "en", lambda segment: segment.replace("cook", "Koch"), title="cook")
    assert (ad.title, ad.text) == ("Koch", text.replace("cook", "Koch"))


def test_windows_line_ends_are_line_ends():
    assert translate("cook\r\n\r\ncook", "en").text == "cook\n\ncook"


@pytest.mark.parametrize("tag", ["de", ""])
def test_a_german_ad_is_untouched(tag):
    text = f"<p>{GERMAN}  Große   Küche.</p>"
    assert translate(text, tag, lambda _: "anders").text == text


def test_a_german_ad_has_its_english_passage_translated():
    assert translate(f"{GERMAN}\n{ENGLISH}", "de", lambda _: "Übersetzt.").text == f"{GERMAN}\nÜbersetzt."


@pytest.mark.parametrize("tag", ["", "unknown", "xx", "und", "n/a", "EN-gb", "eng", "English"])
def test_a_missing_or_unknown_tag_leads_to_detection(tag):
    ad = translate(ENGLISH, tag)
    assert (ad.language, ad.warnings) == ("en", ())


@pytest.mark.parametrize(
    ("text", "tag", "message"),
    [
        (SPANISH, "", "detected as es"),
        (POLISH, "?", "detected as pl"),
        ("Cocinero", "es-ES", "language is 'es'"),
        ("Повар", "", "detected as unknown"),
    ],
)
def test_another_language_is_refused_by_name(text, tag, message):
    assert message in str(translate(text, tag))


def test_a_guess_at_a_short_ad_is_named():
    assert [warning.kind for warning in translate("Software engineer wanted").warnings] == ["language_guessed"]
