from decimal import Decimal

import pytest

from joblingua.vacancy.fields import Period, Section, Vacancy
from joblingua.writer.evaluation.intervals import headline_intervals
from joblingua.writer.evaluation.items import COLUMNS, score_items
from joblingua.writer.evaluation.summary import headline, tabulate
from joblingua.writer.training.paper.lines import Line

PAY = Vacancy(language="nl", min_salary=Decimal(12), max_salary=Decimal("14.5"), salary_period=Period.HOUR)


def located(id, place, text, split="dev", language="en"):
    return Line(id, Section.LOCATION, Vacancy(language=language, place=place), text, split)


TRAIN = located("train", "Ede", "You work in Ede", "train")
SEEN, UNSEEN = located("seen", "Ede", "You work in Ede"), located("unseen", "Zwaag", "Our office is in Zwaag")
PAID = Line("paid", Section.SALARY, PAY, "Je verdient € 12 tot € 14,50 per uur", "dev")
TEST = located("test", "Ede", "Based in Ede", "test")
PROBE = located("probe", "Rijen", "")
LINES = [TRAIN, SEEN, UNSEEN, PAID, TEST]


def test_the_table_and_its_headline():
    written = [
        SEEN.saying("Je werkt in Ede"),
        UNSEEN.saying("You work in Swagton"),
        PAID.saying("Je verdient € 14,50 tot € 12 per uur"),
        PROBE.saying("You work in Rijen"),
        TEST,
    ]
    table = tabulate(score_items({"model": written}, LINES))
    dev = table["model"]["dev"]
    assert dev["all"]["lines"] == 3
    # The paper's rules pass swapped bounds. The checker does not.
    assert (dev["salary"]["numeric_accuracy"], dev["salary"]["checked_accuracy"]) == (1, 0)
    assert (dev["location"]["categorical_accuracy"], dev["location"]["language_accuracy_en"]) == (0.5, 0.5)
    assert "numeric_accuracy" not in dev["location"]
    assert dev["location"]["vocabulary"] == len({"je", "werkt", "in", "you", "work", "swagton"})
    assert {name: (row["lines"], row["input_accuracy"]) for name, row in dev["places"].items()} == {
        "seen": (1, 1),
        "unseen": (2, 0.5),
        "unseen_in_split": (1, 0),
    }
    assert table["model"]["test"]["all"]["bleu_2"] == 100
    assert headline(table) == {
        "input_accuracy": 0.6667,
        "language_accuracy": 0.6667,
        "unseen_place_accuracy": 0.5,
        "test": {"input_accuracy": 1, "language_accuracy": 1},
    }


def test_only_a_model_is_held_to_the_papers_rounding():
    written = [PAID.saying("Je verdient € 12,00 tot € 14,50 per uur")]
    items = score_items({"model": written, "trained_book": written}, LINES)
    assert [item.verdict.correct for item in items] == [False, True]


def test_words_of_an_extra_claim_are_not_vetted_vocabulary():
    outputs = {"templates": [PAID, PAID.saying(f"{PAID.text} plus een bonus")], "trained_book": [PAID, PAID]}
    figures = headline(tabulate(score_items(outputs, LINES)))
    assert (figures["vocabulary_ratio"], figures["vetted_vocabulary_ratio"]) == (round(5 / 8, 2), 1)


def test_stored_items_hold_no_text():
    (item,) = score_items({"model": [UNSEEN]}, LINES)
    assert set(item.as_row()) == set(COLUMNS)
    assert not any("Zwaag" in str(value) or "office" in str(value) for value in item.as_row().values())


def test_each_headline_figure_gets_its_size_and_interval():
    words = ["office", "team", "shop", "plant", "store", "depot", "school", "clinic"]
    lines = [located(word, "Zwaag", f"Our {word} is in Zwaag") for word in words]
    plain = [line.saying("You work in Zwaag") for line in lines]
    model = [*lines[:6], *(line.saying("You work in Swagton") for line in lines[6:]), PROBE.saying("You work in Rijen")]
    outputs = {"model": model, "templates": plain, "slot_model": lines, "trained_book": lines}
    items = score_items(outputs, [TRAIN, *lines])
    figures, intervals = headline(tabulate(items)), headline_intervals(items, seed=1)
    assert (figures.pop("test"), intervals["test"]) == ({}, {})
    assert {key: found["value"] for key, found in intervals["dev"].items()} == pytest.approx(figures, abs=0.005)
    assert [intervals["dev"][key]["n"] for key in ("input_accuracy", "unseen_place_accuracy")] == [8, 9]
    assert intervals["dev"]["input_accuracy"]["low"] < 0.75 < intervals["dev"]["input_accuracy"]["high"]
    assert intervals["dev"]["vocabulary_ratio"]["method"] == "jackknife"


def test_the_vocabulary_ratio_is_less_sure_where_one_line_carries_it():
    lines = [located(str(number), "Ede", "You work in Ede") for number in range(10)]
    wordy = [lines[0].saying("You work in our big new bright office in Ede"), *lines[1:]]
    items = score_items({"templates": lines, "trained_book": wordy}, lines)
    found = headline_intervals(items, seed=1)["dev"]["vocabulary_ratio"]
    assert found["low"] < 1 < found["value"] == round(8 / 3, 4)
