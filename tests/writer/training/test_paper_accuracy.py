"""The paper's Tables 11 to 16 give known answers for its metric."""

from decimal import Decimal

import pytest

from joblingua.vacancy.fields import Contract, Period, Section, Vacancy
from joblingua.writer.training.paper.accuracy import Verdict, classify_contract, judge
from joblingua.writer.training.paper.language import candidate_languages, language_of
from joblingua.writer.training.paper.lines import Line


def line(section, text, language="nl", **fields):
    return Line("1", Section(section), Vacancy(language=language, **fields), text)


def salary(low, high, period, text, language="nl"):
    bounds = {"min_salary": Decimal(low), "max_salary": Decimal(high)}
    return judge(line("salary", text, language, salary_period=Period(period), **bounds))


@pytest.mark.parametrize(
    ("place", "text", "correct"),
    [
        ("Veghel", "Super mooi bekend bedrijf in Veghel", True),
        ("Schiphol", "Werken in de dynamische omgeving Schiphol", True),
        ("Amstelveen", "Werken op een mooie locatie in Amstelveen", True),
        ("RIJEN", "Werken in de omgeving van Rijk", False),
        ("Zwaag", "Pal gelegen achter het centraal station Zwaaijdijk!", False),
        ("Oud Gastel", "Een baan in de Hoeksche Waard: Oud-Beijerland", False),
    ],
)
def test_table_11(place, text, correct):
    assert judge(line("location", text, place=place)) == Verdict(categorical=correct)


@pytest.mark.parametrize(
    ("contract", "text", "correct"),
    [
        ("temporary_to_permanent", "The chance of permanent contract", True),
        ("temporary_to_permanent", "Opportunity to get a permanent contract", True),
        ("permanent", "Direct op contract bij het bedrijf", True),
        ("temporary_to_permanent", "Fulltime with our client", False),
        ("permanent", "Een temporary baan", False),
        ("permanent", "The possibility to get a permanent contract", False),
    ],
)
def test_table_12(contract, text, correct):
    assert judge(line("contract", text, contract=Contract(contract))) == Verdict(categorical=correct)


@pytest.mark.parametrize(
    ("low", "high", "period", "text", "correct"),
    [
        ("2100", "2100", "month", "A salary of € 2100 gross per month.", True),
        ("2600", "3000", "month", "Salary between € 2600 and € 3000 gross per month.", True),
        ("14", "14", "hour", "Good hourly rate of", True),
        ("10", "10", "hour", "Salaris €10.", False),
        ("11", "12", "hour", "Salaris tussen de €11,- en €12", False),
        ("11.5", "11.5", "hour", "Salaris Bespreekbaar, per week betaald!", False),
    ],
)
def test_table_13(low, high, period, text, correct):
    assert salary(low, high, period, text).categorical is correct


@pytest.mark.parametrize(
    ("text", "correct"),
    [
        ("Based on experience", True),
        ("A good salary and excellent reimbursement overtime", True),
        ("A good salary in accordance with the collective labor agreement", True),
        ("Een salaris van €11,- bruto per uur!", False),
        ("Een salaris van €11,49 per uur", False),
        ("Een loon van € 16,- per uur", False),
    ],
)
def test_table_14(text, correct):
    assert judge(line("salary", text, hide_salary=True)) == Verdict(binary=correct)


@pytest.mark.parametrize(
    ("low", "high", "text", "correct"),
    [
        (32, 32, "Work week of 32 hours", True),
        (24, 40, "24 to 40 hours, choose how many hours you work", True),
        (32, 40, "A working week from 32 to 40 hours (your preference)", True),
        (32, 32, "De mogelijkheid om 32 ur tot 32 uur te werken", False),
        (10, 15, "11-15 uur, vraag naar het rooster.", False),
        (38, 38, "Een werkweek tussen de 38 en 38 uur.", False),
    ],
)
def test_table_15(low, high, text, correct):
    assert judge(line("hours", text, min_hours=Decimal(low), max_hours=Decimal(high))) == Verdict(numeric=correct)


@pytest.mark.parametrize(
    ("low", "high", "period", "text", "correct"),
    [
        ("500", "500", "month", "max. 500 euro gross per month", True),
        ("500", "500", "month", "Stage starting salary of €500 per month", True),
        ("3000", "3500", "month", "Salary between €3000 and €3500 per month", True),
        ("11", "11", "hour", "11 euros per hour and shifts allowances", True),
        ("14.27", "17.68", "hour", "Salaris tussen de €14,27 en €17,68 per uur", True),
        ("11.5", "11.5", "hour", "Een lekker salaris van €11,50 per uur", True),
        ("2400", "3100", "month", "Salaris tussen de €2400 en € €3300 per maand", False),
        ("2200", "2200", "month", "Goed salaris van rond de €2200 en €2200 per maand!", False),
        ("2771", "3934", "month", "Salaris tussen de €2110 en €3738 bruto per maand", False),
        ("11.67", "11.67", "hour", "Een salaris van €11,62 bruto per uur", False),
        ("12.42", "18.47", "hour", "€12,42 - €18,57 per uur op basis van ervaring", False),
        ("11.27", "11.27", "hour", "Uurloon van €12,27", False),
    ],
)
def test_table_16(low, high, period, text, correct):
    assert salary(low, high, period, text).numeric is correct


@pytest.mark.parametrize(
    ("amount", "language", "spelling", "correct"),
    [
        ("11.5", "nl", "11.50", False),
        ("11.5", "en", "11.50", True),
        ("11.5", "nl", "11,5", False),
        ("11", "nl", "11,00", False),
        ("2450", "nl", "2.450,-", True),
    ],
)
def test_rounding_and_decimal_mark(amount, language, spelling, correct):
    assert salary(amount, amount, "hour", f"€ {spelling} per uur", language).numeric is correct


@pytest.mark.parametrize(
    ("period", "text", "correct"),
    [
        ("month", "€ 2500 per month, paid by the hour", False),
        ("year", "An annual salary of € 2500", True),
        ("four_weeks", "€ 2500 per 4 weken", True),
        ("month", "€ 2500 pro Monat", True),
    ],
)
def test_periods_and_languages_beyond_the_papers(period, text, correct):
    assert salary("2500", "2500", period, text).correct is correct


@pytest.mark.parametrize(("text", "contract"), [("Een jaarcontract", Contract.PERMANENT), ("Een vaste baan", None)])
def test_appendix_e_keeps_its_faults(text, contract):
    assert classify_contract(text) == contract


@pytest.mark.parametrize(
    "empty",
    [
        line("salary", "", hide_salary=True),
        line("hours", "", schedule="either"),
        line("contract", "", contract=Contract.INTERNSHIP),
        line("location", "", remote=True),
    ],
)
def test_an_empty_line_is_never_correct(empty):
    assert not judge(empty).correct


@pytest.mark.parametrize(
    ("written", "language"),
    [
        (line("location", "Based in Wijk bij Duurstede", place="Wijk bij Duurstede"), "en"),
        (line("contract", "Direct een permanent contract"), "nl"),
        (line("contract", "Permanent contract"), None),
    ],
)
def test_language_is_detected_without_the_words_of_table_8(written, language):
    assert language_of(written, ("en", "nl")) == language


def test_one_language_alone_is_still_told_from_others():
    assert language_of(line("hours", "You work 32 hours"), candidate_languages([line("hours", "")])) == "en"
