"""The built-in zone model on model-written ads, and fitting, storing and scoring another."""

import json
import random
import subprocess
import sys

import pytest

from joblingua.ads.zones.labelling import ANY_ZONE, label_by_headings, label_by_passages
from joblingua.ads.zones.layout import Shape, lay_out
from joblingua.ads.zones.model import BUILT_IN, ZoneModel, built_in_model
from joblingua.ads.zones.passages import Zone, cut_lines, zone_at
from joblingua.ads.zones.training import fit, score
from joblingua.errors import InputError

ORDER = [Zone.COMPANY, Zone.TASKS, Zone.REQUIREMENTS, Zone.BENEFITS, Zone.CONTACT]
ADS = {
    "en": [
        "Founded in 1962, Harlow Foods is a family business and one of the country's leading bakeries.",
        "- Plan the daily production\n- Maintain and repair the packing lines",
        "- At least two years of experience in food production\n- Good communication skills",
        "- 28 days of paid holiday\n- Company pension and free parking",
        "Please send your CV to jobs@example.org.",
    ],
    "de": [
        "Die Korn AG ist ein führendes Familienunternehmen mit 400 Mitarbeitenden an drei Standorten.",
        "- Planung und Überwachung der Produktion\n- Wartung der Anlagen",
        "- Abgeschlossene Ausbildung als Bäcker\n- Gute Deutschkenntnisse",
        "- 30 Tage Urlaub\n- Betriebliche Altersvorsorge und kostenlose Parkplätze",
        "Wir freuen uns auf Ihre Bewerbung an jobs@example.org.",
    ],
    "fr": [
        "Fondée en 1962, Blé d'Or est une entreprise familiale, leader de la boulangerie dans sa région.",
        "- Organiser la production\n- Assurer l'entretien des machines",
        "- Vous justifiez d'une première expérience\n- Rigueur et autonomie",
        "- Tickets restaurant et mutuelle\n- Prime de fin d'année",
        "Envoyez votre CV à jobs@example.org.",
    ],
    "it": [
        "Fondata nel 1962, Grano è un'azienda leader nel settore dei prodotti da forno.",
        "- Gestione della produzione\n- Manutenzione degli impianti",
        "- Diploma di scuola superiore\n- Buona conoscenza della lingua inglese",
        "- Buoni pasto e welfare aziendale\n- Formazione continua e possibilità di crescita",
        "Invia il tuo CV a jobs@example.org.",
    ],
    "nl": [
        "Koren is een familiebedrijf, opgericht in 1962, en marktleider in brood en banket.",
        "- Plannen en bewaken van de productie\n- Onderhouden van de machines",
        "- Je hebt een afgeronde mbo-opleiding\n- Minimaal twee jaar ervaring",
        "- 25 vakantiedagen\n- Een goede pensioenregeling en reiskostenvergoeding",
        "Solliciteer via jobs@example.org of neem contact op met Sam.",
    ],
}
HEADINGS = ["About us", "Your tasks", "Requirements:", "What we offer", "How to apply"]


def with_headings(language):
    return "\n\n".join(f"{heading}\n{text}" for heading, text in zip(HEADINGS, ADS[language], strict=True))


@pytest.mark.parametrize("language", ADS)
def test_finds_the_zones_of_an_ad_without_headings(language):
    passages = built_in_model().split("\n".join(ADS[language]), language)
    assert [(passage.zone, passage.text.strip()) for passage in passages] == list(
        zip(ORDER, ADS[language], strict=True)
    )


@pytest.mark.parametrize(
    ("language", "headings"),
    [
        ("de", ["Ihre Aufgaben", "Ihr Profil", "Wir bieten"]),
        ("en", ["Your tasks", "Requirements", "What we offer"]),
        ("fr", ["Vos missions", "Votre profil", "Nous offrons"]),
        ("it", ["Responsabilità", "Requisiti", "Cosa offriamo"]),
        ("nl", ["Wat ga je doen?", "Functie-eisen", "Wij bieden"]),
    ],
)
def test_a_heading_decides_what_the_words_leave_open(language, headings):
    for heading, zone in zip(headings, [Zone.TASKS, Zone.REQUIREMENTS, Zone.BENEFITS], strict=True):
        assert [passage.zone for passage in built_in_model().split(f"{heading}\n- SAP\n- Excel", language)] == [zone]


@pytest.mark.parametrize("joint", [" ", ""])
def test_an_ad_that_lost_its_line_breaks_is_cut_at_sentence_ends(joint):
    text = joint.join(line.strip("-. ") + "." for block in ADS["en"] for line in block.splitlines())
    passages = built_in_model().split(text, "en")
    assert [zone_at(passages, text.index(word)) for word in ("repair", "years", "pension", "CV")] == ORDER[1:]


@pytest.mark.parametrize("text", ["Python", "Sie verdienen 4000 € im Monat."])
def test_one_term_or_sentence_is_a_requirement(text):
    assert [(passage.zone, passage.text) for passage in built_in_model().split(text, "de")] == [
        (Zone.REQUIREMENTS, text)
    ]


def test_the_passages_are_the_whole_text():
    chance = random.Random(0)
    pieces = ["\n", "\n\n", " ", ". ", "• ", "- ", "-----", "Profil:", "Wir bieten", "plant.We", "é", "🙂", "x " * 400]
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=chance.randrange(14))).strip()
        passages = built_in_model().split(text, chance.choice(["de", None]))
        assert "".join(passage.text for passage in passages) == text
        assert all(text.startswith(passage.text, passage.start) for passage in passages)


@pytest.mark.parametrize(
    ("line", "shape", "named"),
    [
        ("🎯 DEINE AUFGABEN", Shape.HEADING, Zone.TASKS),
        ("About Harlow Foods:", Shape.HEADING, Zone.COMPANY),
        ("About you", Shape.HEADING, Zone.REQUIREMENTS),
        ("Wat bieden wij jou?", Shape.HEADING, Zone.BENEFITS),
        ("Sede di lavoro: Parma", Shape.SHORT, Zone.OTHER),
        ("Salary – £31,000", Shape.SHORT, Zone.BENEFITS),
        ("Experience with SAP and Excel", Shape.SHORT, None),
        ("- Benefits", Shape.BULLET, None),
    ],
)
def test_knows_headings(line, shape, named):
    [found] = lay_out([line])
    assert (found.shape, found.named) == (shape, named)


def test_a_rule_under_a_heading_is_no_line():
    assert cut_lines("Tasks\n-----\n\n- Bake\n- Sell", "en") == ["Tasks\n-----\n\n", "- Bake\n", "- Sell"]


def test_headings_label_their_lists_but_not_what_follows_them():
    ad = label_by_headings("We offer\n- A car\nThe weather is fine here.\nPlease send your CV.", "en")
    assert ad.zones == ({Zone.BENEFITS}, {Zone.BENEFITS}, ANY_ZONE, {Zone.CONTACT})


def test_a_model_learns_from_headings_and_is_stored_whole(tmp_path):
    fit([label_by_headings(with_headings(language), language) for language in ADS], epochs=15).save(tmp_path)
    labelled = [label_by_passages(zip(ORDER, blocks, strict=True)) for blocks in ADS.values()]
    found = score(ZoneModel.load(tmp_path), labelled)
    assert (found.right, found.lines, found.counts[Zone.TASKS, Zone.TASKS]) == (40, 40, 10)


def test_the_built_in_model_adapts_to_a_teams_labels():
    ad = label_by_passages([(Zone.TASKS, "- Zorbing\n- Quidditch"), (Zone.CONTACT, "- Free parking\n- Free fruit")])
    adapted = fit([ad], epochs=20, start=built_in_model())
    assert score(built_in_model(), [ad]).accuracy < score(adapted, [ad]).accuracy == 1


def test_refuses_to_fit_without_labels():
    with pytest.raises(InputError, match="labelled passages"):
        fit([label_by_headings("One line.\nAnother line.\nA third.", "en")])


def test_refuses_a_damaged_or_later_model(tmp_path):
    built_in_model().save(tmp_path)
    (tmp_path / "weights.npz").write_bytes(b"PK")
    with pytest.raises(InputError, match="damaged"):
        ZoneModel.load(tmp_path)
    (tmp_path / "joblingua.json").write_text(json.dumps({"kind": "zone model", "format": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        ZoneModel.load(tmp_path)


def test_the_built_in_model_is_small_and_needs_only_numpy():
    assert sum(file.stat().st_size for file in BUILT_IN.iterdir()) < 600_000
    code = (
        "import sys; from joblingua.ads.zones.model import built_in_model; built_in_model().split('A.\\nB.', 'en');"
        "assert not {'sklearn', 'scipy', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
