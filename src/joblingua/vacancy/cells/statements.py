"""Read a cell that says several things at once, such as `€ 2.450 - € 3.000 p/m` or `Fulltime, 37 - 40 uur`.

Every word must be known. One that is not, such as `netto` or `per dag`, may change what the numbers mean.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

from joblingua.text.amounts import Number, currency_signs, find_numbers
from joblingua.text.quantities import shares_thousands
from joblingua.vacancy.cells.words import spelling_key, spellings
from joblingua.vacancy.fields import Contract, Period, Schedule

MAX_CHARACTERS = 200
MAX_WORDS_IN_A_TERM = 7

_WORD = re.compile(r"[^\W\d_]+|[^\s\w.,;:/|()'’]")
_DASHES = frozenset("-‐‑‒–—−")
_UNCLEAR_NUMBER = re.compile(r"(?<![\w.])[.,][0-9]|^\(")  # `.5`, and an accountant's negative `(2450)`

Term = tuple[str, str]
"""A role, which is a column or else `unit`, `bound` or `filler`, and its value."""


class Unreadable(ValueError):
    """Why a cell cannot be read, in words that follow the cell."""


@dataclass(frozen=True)
class Statement:
    low: str = ""
    high: str = ""
    """The numbers as typed, so that they are judged like those in a column of their own."""
    is_bare: bool = False
    """One number, and no word such as `from`."""
    terms: Mapping[str, str] = field(default_factory=dict)
    """By role, what the words say."""


@lru_cache(maxsize=4096)
def read_statement(cell: str, subject: str) -> Statement:
    """`subject` is `salary`, `time` or `kind`, and decides what a word means: `uur` is a pay period or a unit."""
    if len(cell) > MAX_CHARACTERS:
        raise Unreadable(f"is longer than {MAX_CHARACTERS} characters")
    if _UNCLEAR_NUMBER.search(cell):
        raise Unreadable("has no clear number")
    numbers: list[Number] = []
    bounds: list[tuple[int, str]] = []
    values: dict[str, set[str]] = {}
    for piece in _pieces(cell, _vocabulary(subject)):
        if isinstance(piece, Number):
            numbers.append(piece)
        elif piece[0] == "bound":
            bounds.append((len(numbers), piece[1]))
        elif piece[0] != "filler":
            values.setdefault(piece[0], set()).add(piece[1])
    terms = {role: _one(role, found) for role, found in values.items()}
    typed = [cell[number.start : number.end] for number in numbers]
    if len(numbers) == 2 and shares_thousands(numbers[0].value, numbers[1]):
        typed[0] += "k"
    return _ranged(typed, bounds, terms)


def _ranged(numbers: list[str], bounds: list[tuple[int, str]], terms: Mapping[str, str]) -> Statement:
    """`bounds` are the words for a bound, each with the count of numbers before it."""
    before, after_one, after_two = ({word for count, word in bounds if count == place} for place in range(3))
    if not numbers and before <= {"and", "dash", "to"}:
        return Statement(terms=terms)
    if len(numbers) == 2 and before <= {"from", "between"} and after_one and not after_two:
        if after_one <= {"dash", "to", "up_to"} or (after_one == {"and"} and "between" in before):
            return Statement(numbers[0], numbers[1], terms=terms)
    elif len(numbers) == 1:
        if not bounds:
            return Statement(numbers[0], numbers[0], is_bare=True, terms=terms)
        if before <= {"from"} and after_one <= {"from", "or_more"}:
            return Statement(low=numbers[0], terms=terms)
        if before <= {"up_to", "to"} and after_one <= {"up_to"}:
            return Statement(high=numbers[0], terms=terms)
    raise Unreadable("is neither one value nor one range")


def _one(role: str, values: set[str]) -> str:
    if role == "schedule" and len(values) > 1:
        return Schedule.EITHER
    if role == "contract" and values > {Contract.TEMPORARY} and Contract.PERMANENT not in values:
        values = values - {Contract.TEMPORARY}  # An internship or an assignment is temporary anyway.
    if len(values) > 1:
        raise Unreadable(f"says both {' and '.join(sorted(values))}")
    return next(iter(values))


def _pieces(cell: str, vocabulary: Mapping[str, Term]) -> Iterator[Number | Term]:
    """Numbers, and the longest known term at each word. A term may hold a number: `per 4 weken`."""
    tokens: list[tuple[str, Number | None]] = []
    end = 0
    for found in find_numbers(cell):
        tokens += [*((word, None) for word in _WORD.findall(cell, end, found.start)), (f"{found.value}", found)]
        end = found.end
    tokens += [(word, None) for word in _WORD.findall(cell, end)]
    start = 0
    while start < len(tokens):
        word, number = tokens[start]
        size = 1
        piece: Number | Term | None = ("bound", "dash") if word in _DASHES else number
        for count in range(1, 0 if word in _DASHES else min(MAX_WORDS_IN_A_TERM, len(tokens) - start) + 1):
            words = [text for text, _ in tokens[start : start + count]]
            key = spelling_key("".join(text for text in words if text not in _DASHES))
            if words[-1] not in _DASHES and key in vocabulary:
                size, piece = count, vocabulary[key]
        if piece is None:
            raise Unreadable(f'has the word "{word[:40]}", which is not known here')
        yield piece
        start += size


@cache
def _vocabulary(subject: str) -> dict[str, Term]:
    def terms(role: str, table: str = "") -> dict[str, Term]:
        return {key: (role, value) for key, value in spellings(table or role).items()}

    def fillers(kind: str) -> dict[str, Term]:
        return {key: term for key, term in terms("filler").items() if term[1] in (kind, "any")}

    if subject == "salary":
        signs = {spelling_key(sign): ("currency", code) for sign, code in currency_signs().items()}
        return fillers("pay") | terms("bound") | terms("salary_period") | signs | terms("full_time_equivalent")
    if subject == "kind":
        return fillers("kind") | terms("bound") | terms("contract") | terms("schedule")
    weekly = {key: ("week", value) for key, value in spellings("salary_period").items() if value == Period.WEEK}
    # `uur per week` is left to its two terms, so that a statement shows whether it names the week.
    units = {key: term for key, term in terms("unit").items() if not key.endswith(tuple(weekly))}
    return fillers("time") | terms("bound") | weekly | units | terms("schedule")
