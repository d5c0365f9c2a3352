"""Cleaning, splitting, prompts, templates and the extra training sets."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from joblingua.errors import InputError
from joblingua.files.reading import Row
from joblingua.writer.training.paper.accuracy import judge
from joblingua.writer.training.paper.cleaning import clean_lines, only_new
from joblingua.writer.training.paper.lines import load_lines, save_lines
from joblingua.writer.training.paper.prompts import PromptSettings, to_prompt
from joblingua.writer.training.paper.reading import parse_lines
from joblingua.writer.training.paper.splitting import place_probes, split_lines, split_with_mined
from joblingua.writer.training.paper.synthesis import synthesise
from joblingua.writer.training.paper.templates import from_templates, learn_templates
from joblingua.writer.training.paper.translating import translate_lines

BOTH = ("en", "nl")


def line(section, text, id="1", **cells):
    cells = {"language": "nl", "section": section, "text": text, **cells}
    (parsed,), _ = parse_lines([Row(1, "row 2", {name: str(cell) for name, cell in cells.items()})])
    return replace(parsed, id=id)


def pay(text, low=2450, high=3000, period="month", **cells):
    return line("salary", text, min_salary=low, max_salary=high, salary_period=period, **cells)


def hours(number, wording="Je werkt {} uur", **cells):
    return line("hours", wording.format(number), id=f"h{number}", min_hours=number, max_hours=number, **cells)


def test_unusable_rows_are_counted_and_named(caplog):
    cells = [{"section": ""}, {"section": "pay?"}, {"section": "hours", "min_hours": "40", "max_hours": "32"}]
    lines, tally = parse_lines(Row(1, f"benefits.csv, row {number}", row) for number, row in enumerate(cells, 2))
    assert (lines, tally.dropped) == ([], {"unusable section": 2, "unusable min_hours": 1})
    assert "benefits.csv, row 4: min_hours (40) is above" in caplog.text


def test_a_line_holds_its_own_sections_fields_and_survives_storage(tmp_path):
    lines = [pay("België\u2028€ 14,50", "14.50", "", "hour", place="Ede")]
    assert lines[0].vacancy.place is None
    save_lines(tmp_path, lines)
    assert load_lines(tmp_path) == lines


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        (pay("Salaris: €2.450,00 - €3.000,00 per maand"), "Salaris: €2450 - €3000 per maand"),
        (pay("Je verdient  € 2 450,- tot € 3.000,= per maand"), "Je verdient € 2450 tot € 3000 per maand"),
        (pay("Je verdient €12.5 tot 14 per uur", "12.5", 14, "hour"), "Je verdient €12,50 tot 14 per uur"),
        (pay("You earn 55-65k a year", 55000, 65000, "year", language="en"), "You earn 55000-65000 a year"),
        (pay("You earn € 12,50 an hour", "12.5", "12.5", "hour", language="en"), "You earn € 12.50 an hour"),
    ],
)
def test_true_lines_are_respelt_rather_than_dropped(raw, cleaned):
    assert [kept.text for kept in clean_lines([raw], BOTH)[0]] == [cleaned]


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (pay("Je verdient € 2450 tot € 3100 per maand"), "salary: value missing"),
        (pay("Je verdient € 2450 tot € 3000 per maand in schaal 7"), "salary: other numbers too"),
        (pay("Je verdient € 2450 tot € 3000"), "salary: period not stated"),
        (pay("You will earn € 2450 to € 3000 a month"), "salary: other language"),
        (pay(""), "salary: no text"),
        (line("salary", "Een salaris in schaal 7", hide_salary=True), "salary: hidden, but has a number"),
        (line("contract", "Een vaste baan", contract="permanent"), "contract: type not recognised"),
        (line("location", "Werken in Zwaagdijk", place="Zwaag"), "location: place not stated"),
        (line("location", "Werken in Ede"), "location: no fields"),
        (hours(32, "Je werkt <B> {} uur"), "hours: holds markup"),
        (hours(32, "Je werkt {} uur" + " en zo" * 60), "hours: longer than 300 characters"),
    ],
)
def test_each_dropped_line_has_a_reason(raw, reason):
    kept, tally = clean_lines([raw], BOTH)
    assert (kept, tally.dropped) == ([], {reason: 1})


def test_repairs_hide_salary_and_a_missing_language():
    shown = pay("Je verdient € 2450 tot € 3000 per maand", hide_salary=True)
    kept, tally = clean_lines([shown, pay("A good salary", language="")], BOTH)
    assert [(each.vacancy.hide_salary, each.language) for each in kept] == [(False, "nl"), (True, "en")]
    assert tally.noted == {"hide_salary corrected": 2, "language detected": 1}


def test_split_is_60_20_20_in_each_language_whatever_the_row_order():
    lines = [hours(n) for n in range(1, 51)] + [hours(n, "Work {} hours", language="en") for n in range(51, 61)]
    split = split_lines(lines, seed=1)
    assert Counter((each.language, each.split) for each in split) == {
        **{("nl", "train"): 30, ("nl", "dev"): 10, ("nl", "test"): 10},
        **{("en", "train"): 6, ("en", "dev"): 2, ("en", "test"): 2},
    }
    assert all(1 <= each.seed <= 9999 for each in split if each.split != "train")
    assert split_lines(lines[::-1], seed=1) == split[::-1]
    assert split_lines(lines, seed=2) != split


def test_identical_lines_stay_in_one_split():
    lines = [hours(n, wording) for n in range(1, 31) for wording in ("Je werkt {} uur", "je werkt {} uur!")]
    assert len({(each.vacancy.min_hours, each.split) for each in split_lines(lines, seed=1)}) == 30


def test_too_few_lines_are_refused():
    with pytest.raises(InputError, match="Only 2 distinct benefit lines"):
        split_lines([hours(1), hours(2)], seed=1)


def test_mined_lines_join_training_only_and_never_repeat_test_text():
    own = [hours(n) for n in range(1, 11)]
    mined = [replace(hours(n), id=f"mined-{n}") for n in range(1, 16)]
    lines, tally = split_with_mined([*own, *mined], seed=1)
    assert lines == [*split_lines(own, seed=1), *mined[10:]]
    assert tally.dropped == {"repeats a train line": 6, "repeats a dev line": 2, "repeats a test line": 2}
    assert {each.split for each in split_with_mined(mined, seed=1)[0]} == {"train", "dev", "test"}


def test_probes_use_places_that_no_training_line_names():
    lines = [line("location", "Werken in Ede, bij Den Haag", place="Ede")]
    lines.append(replace(line("location", "Werken in Zwaag", place="Zwaag"), split="dev"))
    probes = place_probes(["Ede", "Den Haag", "Eden", "Zwaag"], lines, count=5, seed=1)
    assert sorted(probe.vacancy.place for probe in probes) == ["Eden", "Zwaag"]
    assert [probe.split for probe in probes] == ["dev", "test"]


@pytest.mark.parametrize(
    ("fields", "input_format", "language", "prompt"),
    [
        (line("location", "", place="Amsterdam"), "A", "english", "Generate in Dutch: <LOCATION> Amsterdam"),
        (line("location", "", place="Amsterdam"), "B", "english", "Generate in Dutch: LOCATION = Amsterdam"),
        (line("location", "", place="Ede"), "C", "english", "Generate in Dutch: <LOCATION> Ede </LOCATION>"),
        (line("contract", "", contract="permanent"), "B", "english", "Generate in Dutch: CONTRACTTYPE = fix"),
        (line("contract", "", contract="permanent"), "B", "target", "Genereren in het Nederlands: CONTRACTTYPE = vast"),
        (pay("", "11.5", "11.5", "hour"), "A", "english", "Generate in Dutch: <FIXSALARY> 11.50 <SALARYTYPE> per hour"),
        (pay("", hide_salary=True, language="en"), "A", "target", "Generate in English: <HIDESALARY> TRUE"),
        (line("hours", "", min_hours=24, max_hours=40), "B", "english", "Generate in Dutch: MINHOUR = 24 MAXHOUR = 40"),
    ],
)
def test_prompts(fields, input_format, language, prompt):
    settings = PromptSettings(input_format=input_format, prompt_language=language, section="all")
    assert to_prompt(fields.vacancy, settings) == prompt


def test_the_baseline_keeps_the_five_commonest_templates_of_a_combination():
    wordings = [f"{word} {{}} uur" for count, word in enumerate("abcdefg", 1) for _ in range(count)]
    templates = learn_templates([*(hours(24, wording) for wording in wordings), hours(40, "Voltijd: {} uur")])
    written = {from_templates(replace(hours(16), seed=seed), templates).text for seed in range(60)}
    assert written == {f"{word} 16 uur" for word in "cdefg"}
    assert from_templates(hours(38), templates).text == "Voltijd: 38 uur"
    assert from_templates(hours(16, language="en"), templates).text == ""


def test_the_papers_example_template():
    templates = learn_templates([pay("€2800 - €3000 gross per month", 2800, 3000, language="en")])
    assert list(templates.values()) == [["€<MINSALARY> - €<MAXSALARY> gross per month"]]


PAID = [
    pay("€ 2000 tot € 2500 per maand", 2000, 2500, id="a"),
    pay("Van € 3000 tot € 4000 per maand", 3000, 4000, id="b"),
    pay("€ 12,50 per uur", "12.5", "12.5", "hour", id="c"),
    pay("Zeker € 15 per uur", 15, "", "hour", id="d"),
    line("salary", "Een goed salaris", hide_salary=True),
]


@pytest.mark.parametrize("draw", ["uniform", "observed"])
@pytest.mark.parametrize("seed", range(5))
def test_synthetic_lines_are_true_and_inside_the_observed_range(draw, seed):
    copies = synthesise(PAID, draw, seed)
    assert len(copies) == 3 * 4
    for copy in copies:
        low, high = copy.vacancy.min_salary, copy.vacancy.max_salary
        assert judge(copy).correct
        if copy.vacancy.salary_period == "month":
            assert 2000 <= low < high <= 4000
        else:
            assert Decimal("12.5") <= low <= 15
            assert high == (low if copy.id.startswith("c") else None)


def test_only_the_uniform_draw_leaves_the_observed_values():
    def amounts(draw):
        return {(copy.vacancy.min_salary, copy.vacancy.max_salary) for copy in synthesise(PAID[:2], draw, 1)}

    assert amounts("observed") == {(2000, 2500), (3000, 4000)}
    assert len(amounts("uniform") - amounts("observed")) == 6


def test_translations_are_cleaned_again_and_a_missing_direction_is_reported():
    held_out = replace(hours(3, "You work {} hours", language="en"), split="test")
    train = [hours(1), hours(2), hours(3), hours(4, "Work for {} hours", language="en")]
    english = ["You work 1 hours", "You work 20 hours", "You work 3 hours."]
    raw, tally = translate_lines(train, {"nl_en": "model", "en_nl": None}, lambda *_: english)
    assert tally.dropped == {"no model for en_nl": 1}
    new, tally = only_new(clean_lines(raw, BOTH)[0], [*train, held_out])
    assert [(each.id, each.language, each.text) for each in new] == [("h1-en", "en", "You work 1 hours")]
    assert tally.dropped == {"repeats a test line": 1}
