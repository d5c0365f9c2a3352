"""The words that people type into a vacancy's cells, in any of the languages, and the refusal of a cell."""

import re
import unicodedata
from functools import cache

from joblingua.files.reading import RefusedRow, Row
from joblingua.languages import LANGUAGES, language_table

EMPTY_ADVICE = "If it means that there is none, name it with --empty."


class RowError(RefusedRow):
    """One row cannot be used; the others can. The message names the row, the column, the cause and the way out."""

    def __init__(self, place: str, column: str, cause: str) -> None:
        super().__init__(place, column, cause)
        self.place, self.column, self.cause = place, column, cause

    def __str__(self) -> str:
        return f"{self.place}: {self.column} {self.cause}"


def refusal(row: Row, column: str, cause: str) -> RowError:
    cell = " ".join(row[column].split())
    return RowError(row.place, column, f"({cell if len(cell) <= 40 else cell[:39] + '…'}) {cause}")


def spelling_key(cell: str) -> str:
    """Letter case, accents, spaces and punctuation do not tell spellings apart; a minus sign does."""
    letters = unicodedata.normalize("NFKD", cell.casefold())
    return re.sub(r"[\u0300-\u036f\s_/.,'’()]|(?<=\w)[-‐–]| [-–]", "", letters)


@cache
def spellings(table: str) -> dict[str, str]:
    """The value that each spelling stands for, from this table under `[cells]` in every language's file."""
    tables = (language_table(language, "cells.toml")[table] for language in LANGUAGES)
    return {spelling_key(word): value for words in tables for value in words for word in (value, *words[value])}


@cache
def listed(name: str) -> frozenset[str]:
    """The words of this list under `[cells]` in every language's file."""
    return frozenset(word for language in LANGUAGES for word in language_table(language, "cells.toml")[name])
