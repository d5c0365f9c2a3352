"""Audit every row of a table of vacancies and their ads."""

from collections.abc import Collection, Iterator

from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable
from joblingua.vacancy.ads.table import AD_COLUMNS, read_ad
from joblingua.vacancy.audits.text import audit_ad, check_requirable
from joblingua.vacancy.cells.parsing import RowError, read_vacancy
from joblingua.vacancy.cells.spreading import INPUT_COLUMNS
from joblingua.vacancy.checks.table import Verdict


def audit_file(
    path: Readable, *, require: Collection[str] = (), required: Collection[str] = ()
) -> Iterator[Verdict | RowError]:
    """A `Verdict` for each row of a table with vacancy columns, `text` and an optional `title`.

    Its problems are `Finding`s, which have a `quote`. `require` names the facts that every ad must state. A row that
    cannot be audited yields its `RowError` instead, and the others are done. A file that cannot be read, or lacks
    `text` or a `required` column, raises `InputError`.
    """
    require = (require,) if isinstance(require, str) else tuple(dict.fromkeys(require))
    check_requirable(require)
    for row in read_rows(path, (*INPUT_COLUMNS, *AD_COLUMNS), ("text", *required)):
        try:
            yield _audit_row(row, require)
        except RowError as error:
            yield error.of(row)


def _audit_row(row: Row, require: Collection[str]) -> Verdict:
    reading = read_vacancy(row)
    # Euros and no remote work are defaults, which no ad can contradict.
    given = [name for name, is_given in (("currency", reading.states_currency), ("remote", row["remote"])) if is_given]
    return Verdict(row, reading.vacancy.id, tuple(audit_ad(reading.vacancy, read_ad(row), require, given)))
