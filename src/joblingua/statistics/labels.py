"""The groups that ads are counted in: which cell gives each, and one spelling for each label."""

import re
import unicodedata
from array import array
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
import pandas

from joblingua.errors import InputError
from joblingua.files.list_cells import list_items
from joblingua.files.reading import Row
from joblingua.languages import language_code
from joblingua.occupations.isco import unit_group

ISCO_LEVELS = {"isco1": 1, "isco2": 2, "isco3": 3, "isco4": 4, "isco": 4}
TIME_UNITS = ("week", "month", "quarter", "year")
LISTS = {"skill": "skills", "skills": "skills", "spoken_languages": "spoken_languages", "inferred": "inferred"}
"""Groupings in which an ad may have several labels, and their columns."""
PREDICTED = ("field", *ISCO_LEVELS, "occupation", "isco_sure", "skill", "skills")
"""The groupings that a model may have got wrong."""

_CODE = re.compile(r"([0-9]{1,4})(?:\.[0-9.]+|,0+)?")
_IN_COUNTRY = "\x1f"


def source_column(grouping: str) -> str:
    if grouping in TIME_UNITS:
        return "date"
    if grouping == "work_mode":
        return "remote"
    return "isco" if grouping in ISCO_LEVELS else LISTS.get(grouping, grouping)


def label_key(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).casefold().split())


def isco_cell(row: Row, digits: int) -> str:
    """The code's first digits, or nothing if it has fewer."""
    code = _isco(row["isco"])
    if code is None:
        raise InputError(f"{row.place}: isco ({row['isco'][:40]}) is no ISCO code. Correct it, or leave it empty.")
    return code[:digits] if len(code) >= digits else ""


class Labels:
    """Collects one grouping's labels, in four bytes each."""

    def __init__(self, grouping: str) -> None:
        self.grouping = grouping
        self._numbers: dict[str, int] = {}
        self._codes = array("i")
        self._positions = array("i")
        self._cell: Callable[[Row], str] = lambda row: row.cells.get(grouping, "")
        if grouping in ISCO_LEVELS:
            self._cell = partial(isco_cell, digits=ISCO_LEVELS[grouping])
        elif grouping == "work_mode":
            self._cell = lambda row: _work_mode(row["remote"], row["hybrid"])
        elif grouping == "region":
            self._cell = lambda row: row["region"] and row["region"] + _IN_COUNTRY + row["country"]

    def add(self, position: int, row: Row) -> None:
        if self.grouping not in LISTS:
            self._codes.append(self._numbers.setdefault(self._cell(row), len(self._numbers)))
            return
        for item in _distinct_items(row[LISTS[self.grouping]]):
            self._codes.append(self._numbers.setdefault(item, len(self._numbers)))
            self._positions.append(position)

    def series(self) -> pandas.Series:
        """The labels by position. An ad without a value has an empty one."""
        codes = np.frombuffer(self._codes, dtype=np.intc)
        spelt = self._spellings(np.bincount(codes, minlength=len(self._numbers)))
        index = np.frombuffer(self._positions, dtype=np.intc) if self.grouping in LISTS else None
        return pandas.Series(pandas.Categorical(spelt).take(codes), index=index, name=self.grouping)

    def _spellings(self, counts: np.ndarray) -> list[str]:
        """For each cell, the commonest of those that differ from it only in case, spacing or how accents are stored."""
        cells = _regions(list(self._numbers)) if self.grouping == "region" else list(self._numbers)
        if self.grouping == "language":
            return [language_code(cell) or cell.casefold() for cell in cells]
        rarest_first = sorted(zip(counts, cells, strict=True))
        usual = {label_key(cell): unicodedata.normalize("NFC", cell) for _, cell in rarest_first}
        return [usual[label_key(cell)] for cell in cells]


@lru_cache(maxsize=20_000)
def _isco(cell: str) -> str | None:
    """A spreadsheet makes 2221.0 of a code, and 110 of the armed forces' 0110. Other short codes are wider groups."""
    match = _CODE.fullmatch(cell)
    if not match:
        return None if cell else ""
    return (len(match[1]) == 3 and unit_group(match[1])) or match[1]


def _work_mode(remote: str, hybrid: str) -> str:
    """The cells are as `analyze` writes them."""
    return "Hybrid" if hybrid.lower() == "true" else {"true": "Remote", "false": "On site"}.get(remote.lower(), "")


def _regions(cells: list[str]) -> list[str]:
    """Belgium and the Netherlands both have a Limburg, so such a name gets its country."""
    pairs = [cell.partition(_IN_COUNTRY)[::2] for cell in cells]
    countries: dict[str, set[str]] = {}
    for region, country in pairs:
        countries.setdefault(label_key(region), set()).update({country.upper()} - {""})
    return [
        f"{region} ({country.upper()})" if country and len(countries[label_key(region)]) > 1 else region
        for region, country in pairs
    ]


def _distinct_items(cell: str) -> list[str]:
    """An ad without any has the empty label."""
    return list({item.casefold(): item for item in list_items(cell, r"[;,|\n]")}.values()) or [""]
