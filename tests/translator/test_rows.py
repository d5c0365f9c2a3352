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
    ad = translate(ENGLISH, tag, lambda _: GERMAN)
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
    ad = translate("Software engineer wanted", rewrite=lambda _: "Softwareentwickler gesucht")
    assert [warning.kind for warning in ad.warnings] == ["language_guessed"]


@pytest.mark.parametrize("text", ["Café supervisor", "Van driver, Zürich", "Warehouse worker in Düsseldorf"])
def test_an_accent_or_a_german_town_does_not_decide_a_short_ads_language(text):
    engine = ScriptedEngine(lambda _: "Eine Stelle in der Stadt")
    engine.languages = ("en",)
    [ad] = translate_rows([Row(1, "row 2", {"title": "", "text": text, "language": ""})], AdTranslator(engine))
    assert (ad.language, ad.text) == ("en", "Eine Stelle in der Stadt")


@pytest.mark.parametrize(
    ("language", "title", "german"),
    [
        ("en", "Cleaner (m/f/d)", "Reinigungskraft (m/w/d)"),
        ("en", "ROOFER - 80%", "DACHDECKER - 80 %"),
        ("en", "Cleaner wanted", "Sauberer"),
        ("fr", "Plombier H/F", "Klempner (m/w)"),
        ("it", "Cuoco/a", "Koch (m/w)"),
    ],
)
def test_an_everyday_title_needs_no_model(language, title, german):
    row = Row(1, "row 2", {"title": title, "text": "Cleaner", "language": language})
    translator = AdTranslator(ScriptedEngine(lambda _: "Sauberer"), everyday_titles=True)
    [ad] = translate_rows([row], translator)
    assert (ad.title, ad.text) == (german, "Sauberer")
