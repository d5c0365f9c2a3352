"""A file of analysed ads as a few small arrays: each ad's id, date, labels and pay, and none of its text."""

import logging
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TypeVar

import numpy as np
import pandas

from joblingua.errors import InputError, RowError
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable, Source
from joblingua.languages import language_code
from joblingua.places.addresses import row_place
from joblingua.places.resolving import resolve
from joblingua.statistics.dates import Span, period_name, read_dates, without_time
from joblingua.statistics.labels import TIME_UNITS, Labels, source_column
from joblingua.statistics.pay import AMOUNT_COLUMNS, TERM_COLUMNS, AdPay, PayScale, Status
from joblingua.statistics.postings import Posting, posting
from joblingua.statistics.repeats import Sighting, vacancy_ids
from joblingua.text.markup import strip_markup
from joblingua.vacancy.cells.partial import read_partly

log = logging.getLogger(__name__)

_Value = TypeVar("_Value")

KNOWN = ("id", "field", "isco", "date", "title", "text", "place", "employer", "address", *TERM_COLUMNS)
NO_DAY = np.iinfo(np.intc).max
"""The day of an ad without a date, which sorts last."""
# A chain of commands leaves the board's place under one of these.
_PLACE_COLUMNS = ("place", "input_place", "location", "city", "town")


@dataclass(frozen=True)
class Ads:
    """Each array has an item for each row of the file."""

    name: str
    ids: list[str]
    days: np.ndarray
    """Ordinals of dates, or `NO_DAY`."""
    labels: dict[str, pandas.Series]
    """For each grouping, the labels by position. In a grouping of lists, a position may stand several times."""
    pay: pandas.DataFrame | None
    """The columns of `AdPay`, where the file has pay columns."""
    first_posting: np.ndarray
    """The position of the row that stands for each row's vacancy."""
    counted: np.ndarray
    unit: str
    """`vacancies` where repeats were looked for, and otherwise `ads`."""

    def within(self, span: Span) -> "Ads":
        """With only those counted that were first posted on one of these days."""
        is_first = self.first_posting == np.arange(len(self.ids))
        return replace(
            self, counted=is_first & (self.days >= span.first.toordinal()) & (self.days <= span.last.toordinal())
        )

    def span(self) -> Span | None:
        days = self.days[self.counted & (self.days != NO_DAY)]
        return Span(date.fromordinal(days.min()), date.fromordinal(days.max())) if len(days) else None

    def grouped(self, grouping: str) -> pandas.Series:
        """The labels of the counted ads."""
        if grouping not in TIME_UNITS:
            labels = self.labels[grouping]
            return labels[self.counted[labels.index]]
        days, codes = np.unique(self.days[self.counted], return_inverse=True)
        names = ["" if day == NO_DAY else period_name(date.fromordinal(day), grouping) for day in days]
        return pandas.Series(pandas.Categorical(names).take(codes), index=np.flatnonzero(self.counted), name=grouping)


def read_ads(file: Readable, needed: Sequence[str], wanted: Sequence[str], unique: bool, scale: PayScale) -> Ads:
    """Read the `needed` groupings, and those of the `wanted` ones that the file has."""
    name, required = str(Source.of(file)), [*map(source_column, needed)]
    labels = [Labels(one) for one in dict.fromkeys([*needed, *wanted]) if one not in TIME_UNITS]
    dates, vacancies, pays = _Numbering[str](), _Numbering[object](), _Numbering[AdPay]()
    ids: list[str] = []
    postings: list[Posting] = []
    present: set[str] = set()
    for position, row in enumerate(read_rows(file, (*KNOWN, *required, *map(source_column, wanted)), required)):
        cells = row.cells
        present.update(cells)
        ids.append(cells.get("id", ""))
        dates.add(without_time(cells.get("date", "")))
        vacancies.add(cells.get("vacancy_id") or _same_ad(row) or position)
        pays.add(scale.read(row))
        for collected in labels:
            collected.add(position, row)
        if unique and "vacancy_id" not in present:
            postings.append(_posting(row))
    if not ids:
        raise InputError(f"{name} has no ads to count.")
    if postings and present.isdisjoint(("title", "text")):
        raise InputError(
            f"--unique compares titles and texts, and {name} has neither. Run analyze, which finds repeats."
        )
    days = _days(dates, name, is_needed="date" in required)
    vacancy = _by_content(ids, days, postings) if postings else vacancies.codes()
    first_posting = _first_postings(vacancy, days, ids)
    return Ads(
        name=Source.of(file).name,
        ids=[one or str(number) for number, one in enumerate(ids, 1)],
        days=days,
        labels={one.grouping: one.series() for one in labels if source_column(one.grouping) in present},
        pay=None if present.isdisjoint(AMOUNT_COLUMNS) else _pay(pays, first_posting),
        first_posting=first_posting,
        counted=first_posting == np.arange(len(ids)),
        unit="vacancies" if unique or "vacancy_id" in present else "ads",
    )


class _Numbering(dict[_Value, int]):
    """Keeps a number for each row, and each distinct value once."""

    def __init__(self) -> None:
        self._codes = array("i")

    def add(self, value: _Value) -> None:
        self._codes.append(self.setdefault(value, len(self)))

    def codes(self) -> np.ndarray:
        return np.frombuffer(self._codes, dtype=np.intc)


def _same_ad(row: Row) -> str:
    """Two boards may use one id, and so may two files that count their rows."""
    cells = row.cells
    if not (identifier := cells.get("id")):
        return ""
    return f"\x1f{identifier}\x1f{cells.get('source', '')}\x1f{cells.get('title', '').casefold()}"


def _days(cells: _Numbering[str], name: str, is_needed: bool) -> np.ndarray:
    """Unclear dates stop only a summary that rests on them."""
    try:
        dates = read_dates(cells, name)
    except InputError as error:
        if is_needed:
            raise
        log.warning("%s The dates are not used.", error)
        dates = dict.fromkeys(cells)
    if is_needed and not any(dates.values()):
        raise InputError(f"{name} has no date with a month and a year, such as 2026-03-31, in its column date.")
    return np.array([day.toordinal() if (day := dates[cell]) else NO_DAY for cell in cells], dtype=np.intc)[
        cells.codes()
    ]


def _posting(row: Row) -> Posting:
    cell = next(filter(None, (row[column] for column in _PLACE_COLUMNS)), row_place(row))
    place = resolve(cell, language_code(row["language"]), row["country"], row["region"])
    try:
        terms = vars(read_partly(replace(row, cells={column: row[column] for column in TERM_COLUMNS}))[0].vacancy)
    except RowError:
        terms = {}
    return posting(strip_markup(row["title"]), strip_markup(row["text"]), row["employer"], row["address"], place, terms)


def _by_content(ids: list[str], days: np.ndarray, postings: list[Posting]) -> np.ndarray:
    known = (None if day == NO_DAY else day for day in days.tolist())
    sightings = map(Sighting, range(len(ids)), ids, known, postings)
    found = vacancy_ids(sorted(sightings, key=lambda sighting: sighting.posting.title))
    return pandas.factorize(np.array([found[position] for position in range(len(ids))]))[0]


def _first_postings(vacancy: np.ndarray, days: np.ndarray, ids: list[str]) -> np.ndarray:
    """The earliest posting stands for its vacancy. On one day the id decides, so that the rows' order does not."""
    first = np.arange(len(ids))
    repeated = np.flatnonzero(np.bincount(vacancy)[vacancy] > 1)
    in_order = repeated[np.lexsort((pandas.factorize(np.array(ids, object)[repeated], sort=True)[0], days[repeated]))]
    first[in_order] = pandas.Series(in_order).groupby(vacancy[in_order]).transform("first")
    return first


def _pay(pays: _Numbering[AdPay], first_posting: np.ndarray) -> pandas.DataFrame:
    """A vacancy whose first posting states no pay takes the lowest that another one states."""
    distinct = pandas.DataFrame(list(pays)).astype({"status": "category", "currency": "category"})
    codes = pays.codes().copy()
    status, amount = distinct["status"].to_numpy()[codes], distinct["amount"].to_numpy()[codes]
    lends = np.flatnonzero(
        (status == Status.USABLE) & np.isin(status[first_posting], [Status.UNSTATED, Status.ESTIMATED])
    )
    lends = lends[np.argsort(-amount[lends])]
    codes[first_posting[lends]] = codes[lends]
    return distinct.take(codes).reset_index(drop=True)
