"""A problem with the words that show it."""

from dataclasses import dataclass
from typing import Any

from joblingua.vacancy.problems import Problem
from joblingua.vacancy.reading.statement import Statement


@dataclass(frozen=True)
class Finding(Problem):
    quote: str | None = None
    """None only for a required field of which the ad says nothing."""


def contradiction(field: str, expected: object, found: object, said: Statement[Any], kind: str = "wrong") -> Finding:
    problem = Problem.wrong(field, expected, found, kind)
    return Finding(field, kind, problem.expected, problem.found, problem.message, said.quote)
