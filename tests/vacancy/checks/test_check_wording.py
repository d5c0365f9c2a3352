"""Lines as recruiters write them, in each language, with the problems that `check` must report."""

import pytest

from joblingua.files.reading import Row
from joblingua.vacancy.cells.parsing import parse_vacancy
from joblingua.vacancy.checks.text import check_text


def kinds(text, **cells):
    return [problem.kind for problem in check_text(parse_vacancy(Row(1, "row 1", cells)), text, strict=False)]


def pay(low, high, period, currency="EUR"):
    return {"min_salary": low, "max_salary": high, "salary_period": period, "currency": currency}


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("€19 an hour gross", pay("19", "19", "hour")),
        ("£12-£14 an hour", pay("12", "14", "hour", "GBP")),
        ("€13 salary per hour", pay("13", "13", "hour")),
        ("19 € brutto in der Stunde", pay("19", "19", "hour")),
        ("19 € für jede Stunde", pay("19", "19", "hour")),
        ("CHF 4’034-CHF 7’864 pro Monat", pay("4034", "7864", "month", "CHF")),
        ("Fr. 4034-Fr. 7864 pro Monat", pay("4034", "7864", "month", "CHF")),
        ("EUR 50k-EUR 60k per annum", pay("50000", "60000", "year")),
        ("Gehaltsrahmen 55–65 T€ p.a.", pay("55000", "65000", "year")),
        ("Si parte da 25 mila euro lordi annui.", pay("25000", "", "year")),
        ("Salaire : 38/42 K€ annuels", pay("38000", "42000", "year")),
        ("Monthly salary: €3,000 / CHF 3,100", pay("3000", "3000", "month")),
        ("Taux horaire : 11€88 brut", pay("11.88", "11.88", "hour")),
        ("Un rimborso spese di 800 € mensili", pay("800", "800", "month")),
        ("$60,000 a year", pay("60000", "60000", "year", "CAD")),
        ("CA$60,000 a year", pay("60000", "60000", "year", "CAD")),
        ("You will earn ca. $60,000 a year", pay("60000", "60000", "year", "USD")),
        ("A job in .NET: €60,000 a year", pay("60000", "60000", "year")),
    ],
)
def test_reads_amount_period_and_currency(text, cells):
    assert check_text(parse_vacancy(Row(1, "row 1", cells)), text, strict=True) == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("2.500 € im Monat auf die Hand", "net_for_gross"),
        ("2 500 € mensuels après impôts", "net_for_gross"),
        ("2.500 euro puliti al mese", "net_for_gross"),
        ("Netto hou je € 2.500 per maand over", "net_for_gross"),
        ("€2,500 a month in your pocket", "net_for_gross"),
        ("2.500 € je Quartal", "wrong"),
        ("2 500 € par semestre", "wrong"),
        ("€2,500 twice a month", "wrong"),
        ("Ottimo stipendio e indennità di 2.500 € al mese", "missing"),
        ("Indennità di trasferta di 2.500 € al mese", "missing"),
    ],
)
def test_is_not_2500_gross_a_month(text, kind):
    assert kinds(text, **pay("2500", "2500", "month")) == [kind]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Expect something in the region of 70k.", ["leaked"]),
        ("Budget intorno ai 70mila euro", ["leaked"]),
        ("Package autour de 72K€", ["leaked"]),
        ("We serve 70,000 customers.", []),
    ],
)
def test_hidden_salary(text, expected):
    assert kinds(text, hide_salary="true", **pay("70000", "70000", "year")) == expected


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("You will work 40 hours per week.", ["conflicting"]),
        ("Hours: 20 per week", ["conflicting"]),
        ("Die Wochenarbeitszeit beträgt 40 Stunden.", ["conflicting"]),
        ("Vous travaillerez 39 heures par semaine.", ["conflicting"]),
        ("Lavorerai 20 ore a settimana.", ["conflicting"]),
        ("Je werkt minimaal 38 uur per week.", ["conflicting"]),
        ("You will work 34 hours per week.", []),
        ("You can also work 40 hours a week.", []),
        ("Full-time is 40 hours a week.", []),
        ("You spend 10 hours a week with clients.", []),
        ("Een werkweek van 24 uur is bespreekbaar.", []),
    ],
)
def test_hours_in_a_second_sentence(second, expected):
    assert kinds(f"32-36 hours a week\n{second}", min_hours="32", max_hours="36") == expected


def test_workload_in_a_second_sentence():
    cells = {"min_workload": "80", "max_workload": "80", "min_hours": "33.6", "max_hours": "33.6"}
    assert kinds("Pensum 80%, 33,6 Stunden. Ihr Pensum beträgt 60%.", **cells) == ["conflicting"]
    assert kinds("Pensum 80%, 33,6 Stunden\n42-Stunden-Woche", **cells) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Unbefristete Stelle. Der Vertrag ist auf sechs Monate befristet.", ["conflicting"]),
        ("Een vast contract. We bieden geen vast contract.", ["conflicting"]),
        ("Unbefristeter Vertrag. Keine Zeitarbeit.", []),
        ("Permanent contract. You will manage our temporary staff.", []),
        ("Permanent contract. We also offer temporary contracts.", []),
        ("Eine unbefristete Anstellung können wir leider nicht anbieten.", ["negated"]),
        ("Ce poste n'est pas proposé en CDI.", ["negated"]),
        ("Non possiamo garantire il tempo indeterminato.", ["negated"]),
        ("Een vast contract kunnen we je niet geven.", ["negated"]),
        ("We are unable to offer permanent employment.", ["negated"]),
    ],
)
def test_permanent_contract(text, expected):
    assert kinds(text, contract="permanent") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Homeoffice ist bei dieser Stelle leider ausgeschlossen.",
        "Non è consentito lavorare da remoto.",
        "Thuiswerken kan in deze functie niet.",
        "Remote working isn't an option.",
    ],
)
def test_remote_work_ruled_out(text):
    assert kinds(text, remote="true") == ["negated"]


@pytest.mark.parametrize(
    ("place", "text", "ok"),
    [
        ("Köln", "Du sitzt in unserem Kölner Büro.", True),
        ("Köln", "Arbeitsort: Kölner Straße 5, Düsseldorf", False),
        ("Utrecht", "Op ons Utrechtse kantoor", True),
        ("Le Havre", "Le poste est basé au Havre.", True),
        ("Saint-Étienne", "Poste situé à St-Étienne", True),
        ("Lille", "Poste à Roubaix, à 15 minutes de Lille", False),
        ("Thuis", "Je werkt op afstand.", True),
        ("Home-Office", "Sie arbeiten in Bern.", False),
    ],
)
def test_place(place, text, ok):
    assert (kinds(text, place=place) == []) == ok
