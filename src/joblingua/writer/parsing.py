"""Read a vacancy from a row, with cells as people type them. What could be read two ways is refused."""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from functools import cache
from typing import TypeVar

from joblingua.errors import InputError
from joblingua.files.reading import Row
from joblingua.text.amounts import CURRENCIES, currency_signs, find_numbers
from joblingua.text.languages import LANGUAGES, language_code, language_data
from joblingua.writer.vacancy import Contract, Period, Schedule, Section, Vacancy

# Nobody is paid less. This is what shows that `2.450` a month is not 2.45, and that 2.45 is a spreadsheet's misreading.
LEAST_PAY = {Period.HOUR: 1, Period.DAY: 5, Period.WEEK: 20, Period.FOUR_WEEKS: 50, Period.MONTH: 50, Period.YEAR: 1000}
MOST_PAY = 10_000_000
MOST_HOURS = 84
MAX_PLACE_CHARACTERS = 120

_TWO_READINGS = re.compile(r"([1-9][0-9]{0,2})[.,][0-9]{3}")
_PLACE_PARTS = re.compile(r"[/,()]| [-–] ")
_SAME_MARK_TWICE = re.compile(r"([.,])[0-9]{3}\1[0-9]{1,2}$")

Choice = TypeVar("Choice", bound=StrEnum)


class RowError(InputError):
    """One row cannot be used; the others can. The message names the row, the column, the cause and the way out."""

    def __init__(self, place: str, column: str, cause: str) -> None:
        super().__init__(place, column, cause)
        self.place, self.column, self.cause = place, column, cause

    def __str__(self) -> str:
        return f"{self.place}: {self.column} {self.cause}"


def parse_vacancy(row: Row) -> Vacancy:
    """The vacancy in `row`, or a `RowError` for its first unusable cell. A missing `id` is the row's number."""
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
        place=_place(row),
        remote=_flag(row, "remote"),
        full_time_equivalent=_flag(row, "full_time_equivalent"),
    )
    for name, bounds in (("salary", vacancy.salary), ("hours", vacancy.hours), ("workload", vacancy.workload)):
        if bounds and bounds.low is not None and bounds.high is not None and bounds.low > bounds.high:
            cause = f"is above max_{name} ({row[f'max_{name}']}). Swap them, or leave one empty."
            raise _refusal(row, f"min_{name}", cause)
    return place_as_remote(vacancy)


def place_as_remote(vacancy: Vacancy) -> Vacancy:
    """A `place` such as `Remote` or `Thuis` is no town: it means remote work. `Delft / Remote` is both."""
    parts = [part.strip() for part in _PLACE_PARTS.split(vacancy.place or "") if part.strip()]
    towns = [part for part in parts if _key(part) not in _remote_places()]
    return vacancy if towns == parts else replace(vacancy, place=", ".join(towns) or None, remote=True)


@cache
def _remote_places() -> frozenset[str]:
    return frozenset(_key(word) for language in LANGUAGES for word in language_data(language)["cells"]["remote_places"])


def parse_section(row: Row) -> Section | None:
    """The `section` cell of `row`, or None if it is empty."""
    return _choice(row, "section", Section)


def _refusal(row: Row, column: str, cause: str) -> RowError:
    cell = " ".join(row[column].split())
    return RowError(row.place, column, f"({cell if len(cell) <= 40 else cell[:39] + '…'}) {cause}")


def _key(cell: str) -> str:
    """Letter case, accents, spaces and punctuation do not tell spellings apart; a minus sign does."""
    letters = unicodedata.normalize("NFKD", cell.casefold())
    return re.sub(r"[\u0300-\u036f\s_/.,'’()]|(?<=\w)-| [-–]", "", letters)


@cache
def _spellings(table: str) -> dict[str, str]:
    tables = (language_data(language)["cells"][table] for language in LANGUAGES)
    return {_key(word): value for words in tables for value in words for word in (value, *words[value])}


def _choice(row: Row, column: str, choices: type[Choice]) -> Choice | None:
    if not row[column]:
        return None
    if value := _spellings(column).get(_key(row[column])):
        return choices(value)
    raise _refusal(row, column, f"is not known. Use one of {', '.join(choices)}, or leave it empty.")


def _flag(row: Row, column: str) -> bool:
    value = _spellings("flag").get(_key(row[column])) if row[column] else "false"
    if value is None:
        raise _refusal(row, column, "is neither yes nor no. Write true or false, or leave it empty.")
    return value == "true"


def _language(row: Row) -> str | None:
    code = language_code(row["language"]) if row["language"] else None
    if row["language"] and code is None:
        raise _refusal(row, "language", f"is not supported. Use one of {', '.join(LANGUAGES)}.")
    return code


def _place(row: Row) -> str | None:
    place = unicodedata.normalize("NFC", " ".join(row["place"].split()))
    if len(place) > MAX_PLACE_CHARACTERS:
        raise _refusal(row, "place", f"is longer than {MAX_PLACE_CHARACTERS} characters. Give the name alone.")
    if place and (not any(map(str.isalpha, place)) or place.casefold() in _no_values()):
        raise _refusal(row, "place", "names no place. Give a name, or leave it empty.")
    if any(unicodedata.category(letter) == "Cc" or letter in "<>\ufffd" for letter in place):
        raise _refusal(row, "place", "holds markup or a damaged character. Type the name again.")
    return place or None


@cache
def _no_values() -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for word in language_data(language)["cells"]["no_value"])


def _split(row: Row, column: str, example: str) -> tuple[Decimal, str, str]:
    """The cell's one number, that number as typed, and what stands around it."""
    cell = row[column]
    numbers = find_numbers(cell)
    if len(numbers) != 1:
        raise _refusal(row, column, f"is not one number. Write it like {example}, or leave it empty.")
    before, typed, after = cell[: numbers[0].start], cell[numbers[0].start : numbers[0].end], cell[numbers[0].end :]
    if re.search("[-−–(]", before):
        raise _refusal(row, column, f"is negative. Write it like {example}, or leave it empty.")
    if before.strip() in (".", ",") or _SAME_MARK_TWICE.search(typed):
        raise _refusal(row, column, f"is not a clear number. Write it like {example}.")
    return numbers[0].value, typed, f"{before} {after}".strip().casefold()


def _pay(row: Row, column: str, period: Period | None) -> Decimal | None:
    if not row[column]:
        return None
    value, typed, rest = _split(row, column, "2450 or 14.50")
    if rest and rest.rstrip(".") not in currency_signs():
        raise _refusal(row, column, "holds more than an amount and its currency. Write it like 2450 or 14.50.")
    if period is None:
        raise RowError(row.place, "salary_period", f"is empty, but {column} is not. Use one of {', '.join(Period)}.")
    if (doubt := _TWO_READINGS.fullmatch(typed)) and int(doubt[1]) >= LEAST_PAY[period]:
        raise _refusal(row, column, f"may be {value} or about {doubt[1]}. Write {value}, or at most two decimals.")
    if not LEAST_PAY[period] <= value <= MOST_PAY:
        limits = f"{LEAST_PAY[period]} to {MOST_PAY}"
        raise _refusal(row, column, f"cannot be pay per {period} ({limits}). Correct it, or leave it empty.")
    if value != round(value, 2):
        raise _refusal(row, column, "has a fraction of a cent. Round it to two decimals.")
    return value


def _currency(row: Row) -> str:
    signs = currency_signs()
    currency = signs.get(row["currency"].casefold().rstrip("."))
    if row["currency"] and currency is None:
        raise _refusal(row, "currency", f"is not supported. Use one of {', '.join(CURRENCIES)}.")
    for column in ("min_salary", "max_salary"):
        stated = signs.get(_split(row, column, "2450")[2].rstrip(".")) if row[column] else None
        if stated and currency and stated != currency:
            raise _refusal(row, column, f"is in {stated}, but the row's currency is {currency}. Make them agree.")
        currency = currency or stated
    return currency or "EUR"


def _hours(row: Row, column: str) -> Decimal | None:
    if not row[column]:
        return None
    value, _, rest = _split(row, column, "36 or 37.5")
    may_be_zero = column == "min_hours" and row["max_hours"]
    if rest and _key(rest) not in _spellings("unit"):
        raise _refusal(row, column, "is not a number of hours a week. Write it like 36 or 37.5.")
    if not (1 <= value <= MOST_HOURS or (value == 0 and may_be_zero)) or value != round(value, 2):
        cause = f"cannot be hours a week (1 to {MOST_HOURS}, two decimals at most). Correct it, or leave it empty."
        raise _refusal(row, column, cause)
    return value


def _workload(row: Row, column: str) -> Decimal | None:
    if not row[column]:
        return None
    value, _, rest = _split(row, column, "80 or 80%")
    if rest not in ("", "%"):
        raise _refusal(row, column, "is not a percentage. Write it like 80 or 80%.")
    if not rest and 0 < value <= 1:
        raise _refusal(row, column, f"may be a fraction or a percentage. If it is a fraction, write {value:.0%}.")
    if not 1 <= value <= 100 or value != round(value, 2):
        raise _refusal(row, column, "cannot be a workload (1% to 100%, two decimals at most). Correct it.")
    return value
