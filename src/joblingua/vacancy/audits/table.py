"""Audit every row of a table of vacancies and their ads."""

from collections.abc import Collection, Iterator

from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable
from joblingua.text.quantities import stated_units
from joblingua.vacancy.ads.table import AD_COLUMNS, read_ad
from joblingua.vacancy.audits.text import audit_ad, check_requirable
from joblingua.vacancy.cells.parsing import RowError, parse_vacancy
from joblingua.vacancy.cells.spreading import INPUT_COLUMNS
from joblingua.vacancy.checks.table import Verdict
from joblingua.vacancy.fields import Vacancy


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
            vacancy = parse_vacancy(row)
            yield Verdict(row, vacancy.id, tuple(audit_ad(vacancy, read_ad(row), require, _given(row, vacancy))))
        except RowError as error:
            yield error.of(row)


def _given(row: Row, vacancy: Vacancy) -> list[str]:
    """Euros and no remote work are defaults, which no ad can contradict."""
    amounts = " ".join(row[column] for column in ("salary", "min_salary", "max_salary"))
    has_currency = row["currency"] or vacancy.currency != Vacancy.currency or stated_units(amounts)
    return [column for column, given in (("currency", has_currency), ("remote", row["remote"])) if given]
