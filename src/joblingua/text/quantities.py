"""The one reader of amounts, ranges, times and units. The cells, the checker and the translator's guards share it.

It says what a stretch of text spells, and where. What that is about, such as pay or a bonus, is for its callers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from joblingua.languages import LANGUAGES, language_table
from joblingua.text.amounts import Number, currency_signs, find_prose_numbers

REACH = 24
"""How far before a number its currency may start."""
PERCENT = "%"

# Dates, clock times, versions and references. Their marks are no decimal or group marks.
_CODE = re.compile(
    r"(?<![0-9.,])(?:[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{1,4}(?:\1[0-9]{1,4}){0,4}|[0-9]{1,6}:[0-9]{2,4}"
    r"|[0-9]{1,2}\.[0-5][0-9](?= ?(?:[ap]\.?m\b|Uhr\b|(?:[-–]|to) ?[0-9]{1,2}\.[0-5][0-9] ?[ap]\.?m\b)))(?![0-9])"
)
_HOURS_AND_MINUTES = re.compile(r"([0-9]{1,2})[:hHu]([0-5][0-9])(?![0-9])")
_DASH = re.compile(r" ?[-–—] ?")
_RANGE_WORD = re.compile(r" ?(?:[-–—/]|to|and|à|et|a|e|ai|tot|en|bis|und) ?", re.IGNORECASE)
_PERCENT = re.compile(r" ?(?:%|(?:per ?cent|pour ?cent|per ?cento|procent)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Figure:
    """A number with the signs and words that belong to it."""

    start: int
    end: int
    number: Number
    spelt: str
    unit: str = ""
    """An ISO 4217 code, or `%`."""
    magnitude: str = ""
    """`Mio.` or `Mrd.`"""


@dataclass(frozen=True)
class Time:
    """Hours and minutes: a time of day such as `8:30`, or a length such as `37h30`."""

    hours: Decimal
    end: int

    @property
    def may_be_of_day(self) -> bool:
        return self.hours < 25


def time_at(text: str, start: int) -> Time | None:
    match = _HOURS_AND_MINUTES.match(text, start)
    return Time(Decimal(match[1]) + round(Decimal(match[2]) / 60, 2), match.end()) if match else None


def find_codes(text: str) -> list[tuple[int, int]]:
    """Where the text has a date, a clock time, a version or a reference."""
    return [match.span() for match in _CODE.finditer(text)]


def find_figures(text: str) -> list[Figure]:
    """Every number that is no part of a code, with its unit."""
    text = _CODE.sub(lambda match: "\0" * len(match[0]), text)
    numbers = find_prose_numbers(text)
    figures: list[Figure] = []
    for index, number in enumerate(numbers):
        earliest = figures[-1].end if figures else 0
        following = numbers[index + 1].start if index + 1 < len(numbers) else len(text) + 2
        figures.append(_figure(text, number, earliest, following))
    return figures


def find_ranges(text: str) -> Iterator[tuple[Figure, Figure]]:
    """The low and the high end of each range that has one unit. A figure alone is both ends of its own."""
    figures = find_figures(text)
    index = 0
    while index < len(figures):
        low = figures[index]
        high = figures[index + 1] if index + 1 < len(figures) else low
        is_range = high is not low and _are_one_range(text, low, high)
        yield low, high if is_range else low
        index += 2 if is_range else 1


def is_dashed(text: str, low: Figure, high: Figure) -> bool:
    """Whether a dash joins two figures, and not a word that a translation has to keep."""
    return bool(_DASH.fullmatch(text, low.end, high.start))


def shares_thousands(low: Decimal, high: Number) -> bool:
    """Whether the `k` of a range's high end speaks for its low end too, as in `55-65k`, but not in `900-1.2k`."""
    return high.in_thousands and low < 1000 and low * 100 < high.value


def stated_units(text: str) -> set[str]:
    """The codes of the currencies that a text names, and `%` if it has a percentage."""
    units = {_code_of(match[0]) for match in _sign_pattern("{}").finditer(text)}
    if _PERCENT.search(text) or "prozent" in text.lower():
        units.add(PERCENT)
    return units


def _are_one_range(text: str, low: Figure, high: Figure) -> bool:
    if len({low.unit, high.unit} - {""}) != 1:
        return False
    if is_dashed(text, low, high):
        return True
    # In `55 to 65k €` the first number means nothing without the second.
    worded = _RANGE_WORD.fullmatch(text, low.end, high.start)
    return bool(worded) and not low.unit and shares_thousands(low.number.value, high.number)


def _figure(text: str, number: Number, earliest: int, following: int) -> Figure:
    start, end, spelt = number.start, number.end, text[number.start : number.end]
    if percent := _PERCENT.match(text, end):
        return Figure(start, percent.end(), number, spelt, PERCENT)
    before = _sign_pattern(r"({})\.? ?$").search(text, max(earliest, start - REACH), start)
    scale = _magnitude_pattern().match(text, end)
    after = _sign_pattern(" ?({})").match(text, scale.end() if scale else end)
    if after and not _belongs_before(text, after, before, following):
        after = None
    if not (before or after or number.sign):
        return Figure(start, end, number, spelt)
    sign = number.sign
    if before:
        sign, start = before[1], before.start()
    if scale:
        end = scale.end()
    if after:
        sign, end = after[1], after.end()
    magnitude = _magnitudes()[int((scale.lastgroup or "m0")[1:])] if scale else ""
    return Figure(start, end, number, spelt, _code_of(sign), magnitude)


def _belongs_before(text: str, sign: re.Match[str], first_sign: re.Match[str] | None, following: int) -> bool:
    """Whether a sign after a number is that number's. In `2 €3,000` and `€ 2.450 € 3.000` it is the next one's."""
    if first_sign is None:
        return not (sign.end() == following and text[sign.start()] == " ")
    # `$50,000 CAD` names one currency, and the code says which.
    agrees = first_sign[1] == "$" or _code_of(first_sign[1]) == _code_of(sign[1])
    return agrees and following > sign.end() + 1


@cache
def _signs() -> dict[str, str]:
    """A pattern for each way to name a currency, and its code."""
    signs = {re.escape(sign): code for sign, code in currency_signs().items()}
    for language in LANGUAGES:
        for code, patterns in language_table(language, "units.toml")["currencies"].items():
            signs |= dict.fromkeys([*patterns, code.lower()], code)
    # In lower case, and for CAD in any case too, these are mostly words: their patterns want capitals.
    return {(f"(?-i:{sign.upper()})" if sign in ("sek", "nok", "cad") else sign): code for sign, code in signs.items()}


@cache
def _sign_pattern(frame: str) -> re.Pattern[str]:
    signs = "|".join(sorted(_signs(), key=len, reverse=True))
    return re.compile(frame.format(rf"(?:(?<![^\W\dkm])(?:{signs})(?![^\W\d])|[€$£])"), re.IGNORECASE)


@cache
def _code_of(sign: str) -> str:
    return next(code for pattern, code in _signs().items() if re.fullmatch(pattern, sign, re.IGNORECASE))


@cache
def _magnitudes() -> list[str]:
    return list(language_table("de", "units.toml")["magnitudes"])


@cache
def _magnitude_pattern() -> re.Pattern[str]:
    groups = []
    for index, name in enumerate(_magnitudes()):
        words = [word for code in LANGUAGES for word in language_table(code, "units.toml")["magnitudes"][name]]
        groups.append(f"(?P<m{index}>{'|'.join(words)})")
    return re.compile(rf" ?(?:{'|'.join(groups)})(?:(?![^\W\d])|(?<=['’])|(?=eur|chf))", re.IGNORECASE)
