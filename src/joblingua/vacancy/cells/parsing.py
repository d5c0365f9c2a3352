"""Read a vacancy from a row, with cells as people type them. What could be read two ways is refused."""

import re
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from typing import TypeVar

from joblingua.files.reading import Row
from joblingua.languages import LANGUAGES, language_code
from joblingua.text.amounts import CURRENCIES, currency_signs, find_numbers
from joblingua.vacancy.cells.spreading import spread_row
from joblingua.vacancy.cells.words import EMPTY_ADVICE, refusal, spelling_key, spellings
from joblingua.vacancy.cells.words import RowError as RowError
from joblingua.vacancy.fields import Contract, Duration, PayBasis, Period, Schedule, Section, TimeUnit, Vacancy
from joblingua.vacancy.places import parse_place
from joblingua.vacancy.places import place_as_remote as place_as_remote

# Nobody is paid less. This is what shows that `2.450` a month is not 2.45, and that 2.45 is a spreadsheet's misreading.
LEAST_PAY = {Period.HOUR: 1, Period.DAY: 5, Period.WEEK: 20, Period.FOUR_WEEKS: 50, Period.MONTH: 50, Period.YEAR: 1000}
MOST_PAY = 10_000_000
MOST_HOURS = 84

_TWO_READINGS = re.compile(r"([1-9][0-9]{0,2})[.,][0-9]{3}")
_EXPONENT = re.compile(r"[0-9][.,0-9]{0,20}[eE][-+]?[0-9]{1,3}")
_SAME_MARK_TWICE = re.compile(r"([.,])[0-9]{3}\1[0-9]{1,2}$")

Choice = TypeVar("Choice", bound=StrEnum)


def parse_vacancy(row: Row) -> Vacancy:
    """The vacancy in `row`, or a `RowError` for its first unusable cell. A missing `id` is the row's number."""
    if _flag(row, "salary_estimated"):
        row = replace(row, cells={**row.cells, "salary": "", "min_salary": "", "max_salary": ""})
    spread = spread_row(row)
    try:
        return _parse(replace(row, cells=spread.cells))
    except RowError as error:
        origin = spread.origins.get(error.column, error.column)
        if origin == error.column:
            raise
        raise refusal(row, origin, f"cannot be used: {error.column} {error.cause}") from None


def _parse(row: Row) -> Vacancy:
    period = _choice(row, "salary_period", Period)
    vacancy = Vacancy(
        id=row["id"] or str(row.number),
        language=_language(row),
        min_salary=_pay(row, "min_salary", period),
        max_salary=_pay(row, "max_salary", period),
        salary_period=period,
        currency=_currency(row),
        hide_salary=_flag(row, "hide_salary"),
        min_hours=_hours(row, "min_hours"),
        max_hours=_hours(row, "max_hours"),
        min_workload=_workload(row, "min_workload"),
        max_workload=_workload(row, "max_workload"),
        schedule=_choice(row, "schedule", Schedule),
        contract=_choice(row, "contract", Contract),
        place=parse_place(row),
        remote=_flag(row, "remote"),
        full_time_equivalent=_flag(row, "full_time_equivalent"),
        pay_basis=_choice(row, "pay_basis", PayBasis),
        contract_duration=_duration(row),
        hybrid=_flag(row, "hybrid"),
    )
    for name, bounds in (("salary", vacancy.salary), ("hours", vacancy.hours), ("workload", vacancy.workload)):
        if bounds and bounds.low is not None and bounds.high is not None and bounds.low > bounds.high:
            cause = f"is above max_{name} ({row[f'max_{name}']}). Swap them, or leave one empty."
            raise refusal(row, f"min_{name}", cause)
    return place_as_remote(vacancy)


def parse_section(row: Row) -> Section | None:
    """The `section` cell of `row`, or None if it is empty."""
    return _choice(row, "section", Section)


def _choice(row: Row, column: str, choices: type[Choice]) -> Choice | None:
    if not row[column]:
        return None
    if value := spellings(column).get(spelling_key(row[column])):
        return choices(value)
    raise refusal(row, column, f"is not known. Use one of {', '.join(choices)}. {EMPTY_ADVICE}")


def _duration(row: Row) -> Duration | None:
    if not row["contract_duration"]:
        return None
    count, _, rest = _split(row, "contract_duration", "6 months")
    if rest.removesuffix("s") not in list(TimeUnit) or count % 1 or not count:
        raise refusal(row, "contract_duration", "is no length of time. Write it like 6 months.")
    return Duration(int(count), TimeUnit(rest.removesuffix("s")))


def _flag(row: Row, column: str) -> bool:
    value = spellings("flag").get(spelling_key(row[column])) if row[column] else "false"
    if value is None:
        raise refusal(row, column, f"is neither yes nor no. Write true or false. {EMPTY_ADVICE}")
    return value == "true"


def _language(row: Row) -> str | None:
    code = language_code(row["language"]) if row["language"] else None
    if row["language"] and code is None:
        raise refusal(row, "language", f"is not supported. Use one of {', '.join(LANGUAGES)}.")
    return code


def _split(row: Row, column: str, example: str) -> tuple[Decimal, str, str]:
    """The cell's one number, that number as typed, and what stands around it."""
    cell = row[column]
    numbers = find_numbers(cell)
    if _EXPONENT.fullmatch(cell):
        raise refusal(row, column, f"has an exponent, so a spreadsheet may have rounded it. Write it like {example}.")
    if len(numbers) != 1:
        raise refusal(row, column, f"is not one number or range. Write it like {example}. {EMPTY_ADVICE}")
    before, typed, after = cell[: numbers[0].start], cell[numbers[0].start : numbers[0].end], cell[numbers[0].end :]
    if re.search("[-−–(]", before):
        raise refusal(row, column, f"is negative. Write it like {example}, or leave it empty.")
    if before.strip() in (".", ",") or _SAME_MARK_TWICE.search(typed):
        raise refusal(row, column, f"is not a clear number. Write it like {example}.")
    return numbers[0].value, typed, f"{before} {after}".strip().casefold()


def _pay(row: Row, column: str, period: Period | None) -> Decimal | None:
    if not row[column]:
        return None
    value, typed, rest = _split(row, column, "2450 or 14.50")
    if rest and rest.rstrip(".") not in currency_signs():
        raise refusal(row, column, "holds more than an amount and its currency. Write it like 2450 or 14.50.")
    if period is None:
        cause = f"is empty, but there is an amount. Use one of {', '.join(Period)}, or give it for all such rows"
        raise RowError(row.place, "salary_period", f"{cause} with --default salary_period=month.")
    if (doubt := _TWO_READINGS.fullmatch(typed)) and int(doubt[1]) >= LEAST_PAY[period]:
        raise refusal(row, column, f"may be {value} or about {doubt[1]}. Write {value}, or at most two decimals.")
    if not LEAST_PAY[period] <= value <= MOST_PAY:
        limits = f"{LEAST_PAY[period]} to {MOST_PAY}"
        raise refusal(row, column, f"cannot be pay per {period} ({limits}). Correct it. {EMPTY_ADVICE}")
    if value != round(value, 2):
        raise refusal(row, column, "has a fraction of a cent. Round it to two decimals.")
    return value


def _currency(row: Row) -> str:
    signs = currency_signs()
    currency = signs.get(row["currency"].casefold().rstrip("."))
    if row["currency"] and currency is None:
        raise refusal(row, "currency", f"is not supported. Use one of {', '.join(CURRENCIES)}.")
    for column in ("min_salary", "max_salary"):
        stated = signs.get(_split(row, column, "2450")[2].rstrip(".")) if row[column] else None
        if stated and currency and stated != currency:
            raise refusal(row, column, f"is in {stated}, but the row's currency is {currency}. Make them agree.")
        currency = currency or stated
    return currency or "EUR"


def _hours(row: Row, column: str) -> Decimal | None:
    if not row[column]:
        return None
    value, _, rest = _split(row, column, "36 or 37.5")
    may_be_zero = column == "min_hours" and row["max_hours"]
    if rest and spellings("unit").get(spelling_key(rest)) != "hours":
        raise refusal(row, column, "is not a number of hours a week. Write it like 36 or 37.5.")
    if not (1 <= value <= MOST_HOURS or (value == 0 and may_be_zero)) or value != round(value, 2):
        cause = f"cannot be hours a week (1 to {MOST_HOURS}, two decimals at most). Correct it, or leave it empty."
        raise refusal(row, column, cause)
    return value


def _workload(row: Row, column: str) -> Decimal | None:
    if not row[column]:
        return None
    value, _, rest = _split(row, column, "80 or 80%")
    if rest not in ("", "%"):
        raise refusal(row, column, "is not a percentage. Write it like 80 or 80%.")
    if not rest and 0 < value <= 1:
        raise refusal(row, column, f"may be a fraction or a percentage. If it is a fraction, write {value:.0%}.")
    if not 1 <= value <= 100 or value != round(value, 2):
        raise refusal(row, column, "cannot be a workload (1% to 100%, two decimals at most). Correct it.")
    return value
