"""One thing that an ad says of its job, and the words that say it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from joblingua.vacancy.reading.sentences import Sentence

Value = TypeVar("Value", covariant=True)

_LONGEST_QUOTE = 200
_TERMS_AROUND = 8


class Force(IntEnum):
    """How surely a statement is about this job. A passing one is not extracted, and seldom contradicts a field."""

    PASSING = 1
    """It may be about something else."""
    LIKELY = 2
    """It is about this job, but as one choice of several, or without the words that would settle it."""
    FIRM = 3


@dataclass(frozen=True)
class Statement(Generic[Value]):
    """`first` and `last` index the sentence's terms."""

    value: Value
    force: Force
    sentence: Sentence
    first: int
    last: int

    @property
    def quote(self) -> str:
        """The sentence, or of a long one the part around the statement."""
        terms = self.sentence.terms
        if terms[-1].end - terms[0].start <= _LONGEST_QUOTE:
            return self.sentence.quote(0, len(terms) - 1)
        first, last = max(self.first - _TERMS_AROUND, 0), min(self.last + _TERMS_AROUND, len(terms) - 1)
        return self.sentence.quote(first, last)[: 2 * _LONGEST_QUOTE]


def with_force(statements: Iterable[Statement[Value]], least: Force) -> list[Statement[Value]]:
    return [statement for statement in statements if statement.force >= least]


def strongest(statements: Iterable[Statement[Value]]) -> list[Statement[Value]]:
    """The firm statements, or for want of any the likely ones."""
    likely = with_force(statements, Force.LIKELY)
    return with_force(likely, Force.FIRM) or likely
