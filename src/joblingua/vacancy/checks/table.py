"""Check every row of a table of vacancies and their texts."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable
from joblingua.vacancy.cells.parsing import RowError, parse_section, parse_vacancy
from joblingua.vacancy.cells.spreading import INPUT_COLUMNS
from joblingua.vacancy.checks.text import check_text
from joblingua.vacancy.problems import Problem


@dataclass(frozen=True)
class Verdict:
    """What `check_file` found in one row."""

    row: Row
    id: str
    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        return not self.problems


def check_file(path: Readable, *, strict: bool = False, required: Collection[str] = ()) -> Iterator[Verdict | RowError]:
    """A `Verdict` for each row of a table with vacancy columns, `text` and an optional `section`.

    A row that cannot be checked yields its `RowError` instead, and the others are done. A file that cannot be read,
    or lacks `text` or a `required` column, raises `InputError`. `check_text` explains `strict`.
    """
    for row in read_rows(path, (*INPUT_COLUMNS, "section", "text"), ("text", *required)):
        try:
            yield _check_row(row, strict)
        except RowError as error:
            yield error.of(row)


def _check_row(row: Row, strict: bool) -> Verdict:
    vacancy, section = parse_vacancy(row), parse_section(row)
    # Passing a text that was compared with nothing would vouch for it. A section without fields rightly has no text.
    if (row["text"] and section not in vacancy.sections) if section else not vacancy.sections:
        cause = f"has nothing to be checked against: the row has no {section or 'vacancy'} fields. Fill them in."
        raise RowError(row.place, "text", cause)
    return Verdict(row, vacancy.id, tuple(check_text(vacancy, row["text"], section, strict=strict)))
