"""A file of classified ads as a small frame: each ad's id, groups and pay, and none of its text."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pandas

from joblingua.errors import InputError
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable, Source
from joblingua.languages import language_code
from joblingua.statistics.duplicates import Duplicates
from joblingua.statistics.months import read_months, without_time
from joblingua.statistics.pay import AMOUNT_COLUMNS, READ_COLUMNS, AdPay, PayScale

ISCO_LEVELS = {"isco1": 1, "isco2": 2, "isco3": 3, "isco4": 4, "isco": 4}
MONTH = "month"
KNOWN = ("id", "field", "isco", "language", "date", "title", "text", "place", *READ_COLUMNS)


@dataclass(frozen=True)
class Ads:
    ids: "pandas.Series[str]"
    groups: pandas.DataFrame
    """A column for each grouping. An ad without a value has an empty text."""
    pay: pandas.DataFrame | None
    """The columns of `AdPay`, where the file has pay columns."""
    counted: "pandas.Series[bool]"
    """False for a later posting of an ad."""


def source_column(grouping: str) -> str:
    return "isco" if grouping in ISCO_LEVELS else "date" if grouping == MONTH else grouping


def read_ads(file: Readable, by: Sequence[str], unique: bool, scale: PayScale) -> Ads:
    needed = [*map(source_column, by), *["text"] * unique]
    ids: list[str] = []
    cells: dict[str, list[str]] = {grouping: [] for grouping in by}
    pay: list[AdPay] = []
    has_pay, duplicates = False, Duplicates()
    for row in read_rows(file, tuple(dict.fromkeys([*KNOWN, *needed])), needed):
        ids.append(ad_id(row))
        for grouping, values in cells.items():
            values.append(sys.intern(group_cell(row, grouping)))
        has_pay = has_pay or any(column in row.cells for column in AMOUNT_COLUMNS)
        pay.append(scale.read(row))
        if unique:
            duplicates.add(row["title"], row["place"], row["text"])
    name = str(Source.of(file))
    if not ids:
        raise InputError(f"{name} has no ads to count.")
    groups = pandas.DataFrame({grouping: _labels(grouping, values, name) for grouping, values in cells.items()})
    counted = _first_postings(duplicates, groups) if unique else pandas.Series(True, index=groups.index)
    return Ads(pandas.Series(ids), groups, pandas.DataFrame(pay) if has_pay else None, counted)


def ad_id(row: Row) -> str:
    return row["id"] or str(row.number)


def group_cell(row: Row, grouping: str) -> str:
    cell = row[source_column(grouping)]
    if grouping == MONTH:
        return without_time(cell)
    if grouping not in ISCO_LEVELS or not cell:
        return cell
    if not (cell.isascii() and cell.isdecimal() and len(cell) in (3, 4)):
        raise InputError(f"{row.place}: isco ({cell[:40]}) is no code of four digits. Correct it, or leave it empty.")
    return cell.zfill(4)[: ISCO_LEVELS[grouping]]  # A spreadsheet drops the zero of the armed forces' 0110.


def label_key(label: str) -> str:
    return " ".join(label.casefold().split())


def _labels(grouping: str, cells: list[str], name: str) -> list[str]:
    """One spelling for each group: the commonest of those that differ only in case or spacing."""
    counts = Counter(cells)
    if grouping == MONTH:
        labels = read_months(counts, name)
    elif grouping == "language":
        labels = {cell: language_code(cell) or cell.casefold() for cell in counts}
    else:
        usual = {label_key(cell): cell for cell, _ in reversed(counts.most_common())}
        labels = {cell: usual[label_key(cell)] for cell in counts}
    return [labels[cell] for cell in cells]


def _first_postings(duplicates: Duplicates, groups: pandas.DataFrame) -> "pandas.Series[bool]":
    """Where months are counted, a vacancy belongs to its first. Otherwise the file's order decides."""
    vacancies = pandas.Series(duplicates.vacancies())
    if MONTH in groups:
        dated_first = groups[MONTH].replace("", None).sort_values(kind="stable")
        vacancies = vacancies.loc[dated_first.index]
    return ~vacancies.duplicated().sort_index()
