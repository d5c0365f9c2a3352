"""The month of a date, however a file spells it."""

import re
from collections.abc import Collection
from datetime import datetime

from joblingua.errors import InputError

_YEAR_FIRST = re.compile(r"((?:19|20)\d\d)(?:[-/.](0?[1-9]|1[0-2])(?!\d)|(0[1-9]|1[0-2])[0-3]\d(?!\d))")
_YEAR_LAST = re.compile(r"\d{1,2}([-/.]) ?\d{1,2}\1 ?(?:\d{4}|\d\d)(?!\d)")
_ADVICE = "Write dates as 2026-03-31."


def without_time(cell: str) -> str:
    """As little of a date as its month needs, so that a million timestamps make few distinct values."""
    if match := _YEAR_FIRST.match(cell):
        return f"{match[1]}-{match[2] or match[3]:0>2}"
    match = _YEAR_LAST.match(cell)
    return match[0] if match else cell


def read_months(dates: Collection[str], name: str) -> dict[str, str]:
    """`2026-03` for each date of a file. Whether `03/04/2026` starts with its day is judged from all of them."""
    day_first = _starts_with_day([date for date in dates if _YEAR_LAST.fullmatch(date)], name)
    return {date: _month(date, day_first, name) for date in dates}


def _starts_with_day(dates: list[str], name: str) -> bool:
    parts = [[int(number) for number in re.findall(r"\d+", date)] for date in dates]
    day_first = any(first > 12 for first, _, _ in parts) or all("." in date for date in dates)
    month_first = any(second > 12 for _, second, _ in parts)
    if day_first and month_first:
        raise InputError(f"{name}: some dates start with the day, and others with the month. {_ADVICE}")
    unclear = [date for date, (first, second, _) in zip(dates, parts, strict=True) if first != second]
    if unclear and not (day_first or month_first):
        raise InputError(f"{name}: the date {unclear[0]} may start with its day or its month. {_ADVICE}")
    return day_first


def _month(date: str, day_first: bool, name: str) -> str:
    from dateutil.parser import parse

    if not date or _YEAR_FIRST.fullmatch(date):
        return date
    # The parser fills in what a date lacks. Two different fillings show whether it had a year and a month.
    fillings = (datetime(2000, 1, 1), datetime(2004, 3, 1))
    try:
        months = {f"{parse(date, default=filling, dayfirst=day_first, ignoretz=True):%Y-%m}" for filling in fillings}
    except (ValueError, OverflowError):
        months = set()
    if len(months) != 1:
        raise InputError(f"{name}: {date[:40]!r} is no date with a month and a year. {_ADVICE}")
    return months.pop()
