"""Read a vacancy from a row, with cells as people type them. What could be read two ways is refused."""

from dataclasses import dataclass, replace

from joblingua.errors import RowError
from joblingua.files.reading import Row
from joblingua.languages import LANGUAGES, language_code
from joblingua.outcomes import Notice
from joblingua.vacancy.cells.spreading import Spread, spread_row
from joblingua.vacancy.cells.trade_words import TradeWord, TradeWords, load_words
from joblingua.vacancy.cells.words import choice, refusal, spelling_key, spellings
from joblingua.vacancy.contract.cell import contract_fields
from joblingua.vacancy.fields import SECTION_COLUMNS, Section, Vacancy
from joblingua.vacancy.pay.cell import PAY_COLUMNS, is_estimate, pay_fields, without_figures
from joblingua.vacancy.place.cell import place_fields
from joblingua.vacancy.problems import Problem
from joblingua.vacancy.time.cell import time_fields


@dataclass(frozen=True)
class Reading:
    """A row's vacancy, and warnings about what its cells hold beyond it."""

    vacancy: Vacancy
    notes: tuple[Problem, ...] = ()
    """The kind `estimated` says that the pay was left out, and `guessed` that nothing states its period."""
    trade_words: tuple[TradeWord, ...] = ()

    @property
    def warnings(self) -> tuple[Notice, ...]:
        return tuple(Notice(note.kind, note.message) for note in self.notes)


def parse_vacancy(row: Row) -> Vacancy:
    """The vacancy in `row`, or a `RowError` for its first unusable cell. A missing `id` is the row's number."""
    return read_vacancy(row).vacancy


def read_vacancy(row: Row, words: TradeWords | None = None) -> Reading:
    """As `parse_vacancy`, with the warnings. `words` has a team's own words beside the bundled ones."""
    row, found = (words or load_words()).spell_out(row)
    try:
        reading = replace(_read(row), trade_words=found)
    except RowError as error:
        if error.column not in ("salary", *SECTION_COLUMNS[Section.SALARY]) or not _may_hide_pay(row):
            raise
        discreet = RowError(error.place, error.column, without_figures(error.cause))
        discreet.field = error.field
        raise discreet from None
    if not reading.vacancy.hide_salary:
        return reading
    return replace(reading, notes=tuple(note for note in reading.notes if not note.field.startswith("salary")))


def _read(row: Row) -> Reading:
    notes = []
    if is_estimate(row) and any(row[column] for column in PAY_COLUMNS):
        message = "the pay is a job board's estimate and not the employer's offer, so it is left out."
        notes.append(Problem("salary", "estimated", None, None, message))
        row = replace(row, cells={**row.cells, **dict.fromkeys(PAY_COLUMNS, "")})
    spread = spread_row(row)
    try:
        vacancy = _vacancy(replace(row, cells={**row.cells, **spread.cells}), spread)
    except RowError as error:
        origin = spread.origins.get(error.column, error.column)
        if origin == error.column:
            raise
        named = refusal(row, origin, f"cannot be used: {error.column} {error.cause}")
        named.field = error.column
        raise named from None
    return Reading(vacancy, (*spread.notes, *notes))


def _vacancy(row: Row, spread: Spread) -> Vacancy:
    fields = pay_fields(row, spread) | time_fields(row) | contract_fields(row, spread.notes)
    vacancy = Vacancy(row.id, _language(row), **fields, **place_fields(row, spread.notes))
    for name, bounds in (("salary", vacancy.salary), ("hours", vacancy.hours), ("workload", vacancy.workload)):
        if bounds and bounds != bounds.in_order:
            cause = f"is above max_{name} ({row[f'max_{name}']}). Swap them, or leave one empty."
            raise refusal(row, f"min_{name}", cause)
    return vacancy


def _may_hide_pay(row: Row) -> bool:
    return bool(row["hide_salary"]) and spellings("flag").get(spelling_key(row["hide_salary"])) != "false"


def parse_section(row: Row) -> Section | None:
    """The `section` cell of `row`, or None if it is empty."""
    return choice(row, "section", Section)


def _language(row: Row) -> str | None:
    code = language_code(row["language"]) if row["language"] else None
    if row["language"] and code is None:
        raise refusal(row, "language", f"is not supported. Use one of {', '.join(LANGUAGES)}.")
    return code
