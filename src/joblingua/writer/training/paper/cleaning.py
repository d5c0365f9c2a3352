"""Appendix C: repair amounts and `hide_salary`, then drop the lines that fail the paper's own metrics."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from joblingua.tally import Tally
from joblingua.text.amounts import find_numbers
from joblingua.vacancy.fields import Section, Vacancy
from joblingua.writer.training.paper.accuracy import judge
from joblingua.writer.training.paper.features import TAG, numbers_of, respell
from joblingua.writer.training.paper.language import language_of
from joblingua.writer.training.paper.lines import Line, wording_key

MAX_CHARACTERS = 300


def clean_lines(lines: Iterable[Line], among: tuple[str, ...]) -> tuple[list[Line], Tally]:
    """The lines that are true by the paper's rules, and in their language as Lingua chooses `among` some."""
    kept, tally = [], Tally()
    for raw in lines:
        line, repairs = _repair(raw, among)
        if fault := _fault(raw, line, among):
            tally.drop(f"{line.section}: {fault}")
            continue
        kept.append(line)
        tally.keep()
        for repair in repairs:
            tally.note(repair)
    return kept, tally


def only_new(lines: Iterable[Line], known: Sequence[Line]) -> tuple[list[Line], Tally]:
    """The extra training lines that repeat neither one another nor a `known` line of any split."""
    splits = {wording_key(line.text): line.split for line in known}
    kept, tally = [], Tally()
    for line in lines:
        key = wording_key(line.text)
        if key in splits:
            tally.drop(f"repeats a {splits[key]} line")
        else:
            splits[key] = line.split
            kept.append(line)
            tally.keep()
    return kept, tally


def _repair(line: Line, among: tuple[str, ...]) -> tuple[Line, list[str]]:
    repairs = []
    line = line.saying(" ".join(unicodedata.normalize("NFC", line.text).split()))
    if not line.language and (language := language_of(line, among)):
        line = replace(line, vacancy=replace(line.vacancy, language=language))
        repairs.append("language detected")
    if line.section == Section.SALARY and Section.SALARY in line.vacancy.sections:
        vacancy = _with_true_hiding(line)
        if vacancy.hide_salary != line.vacancy.hide_salary:
            repairs.append("hide_salary corrected")
        line = replace(line, vacancy=vacancy)
    respelt = respell(line)
    return respelt, [*repairs, "values respelt"] if respelt != line else repairs


def _with_true_hiding(line: Line) -> Vacancy:
    """A salary is hidden if the line gives no number, and shown if it gives the amounts."""
    stated = {number.value for number in find_numbers(line.text)}
    if not stated:
        return Vacancy(language=line.vacancy.language, hide_salary=True)
    shown = replace(line.vacancy, hide_salary=False)
    return shown if shown.salary and stated >= set(numbers_of(shown).values()) else line.vacancy


def _fault(raw: Line, line: Line, among: tuple[str, ...]) -> str | None:
    if not line.text:
        return "no text"
    if len(line.text) > MAX_CHARACTERS:
        return f"longer than {MAX_CHARACTERS} characters"
    if TAG.search(raw.text):
        return "holds markup"
    if line.section not in line.vacancy.sections:
        return "no fields"
    verdict = judge(line)
    if verdict.numeric is False:
        stated = {number.value for number in find_numbers(line.text)}
        return "other numbers too" if stated >= set(numbers_of(line.vacancy).values()) else "value missing"
    if verdict.binary is False:
        return "hidden, but has a number"
    if verdict.categorical is False:
        return {Section.SALARY: "period not stated", Section.CONTRACT: "type not recognised"}.get(
            line.section, "place not stated"
        )
    return None if language_of(line, among) == line.language else "other language"
