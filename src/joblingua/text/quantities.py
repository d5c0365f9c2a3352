"""The one reader of amounts, ranges, times and units. The cells, the checker and the translator's guards share it.

It says what a stretch of text spells, and where. What that is about, such as pay or a bonus, is for its callers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto

from joblingua.languages import language_table
from joblingua.text.amounts import Number
from joblingua.text.figures import REACH, Figure, blanked, find_figures
from joblingua.text.times import find_clock_times, find_codes, find_dates
from joblingua.text.units import PERCENT, PERCENT_SIGN, currency_of, currency_pattern, rates, spans

_DIGIT = re.compile(r"[0-9]")
_HOURS_AND_MINUTES = re.compile(r"([0-9]{1,2})[:hHu]([0-5][0-9])(?![0-9])")
_DOTTED_TIME = re.compile(r"(?:[01]?[0-9]|2[0-4])\.[0-5][0-9]")
_DASH = re.compile(r" ?[-–—] ?")
_RANGE_WORD = re.compile(r" ?(?:[-–—/]|to|and|à|et|a|e|ai|tot|en|bis|und) ?", re.IGNORECASE)
_SIGN = re.compile(r"(?<![-=<>])(?:[<>]=?|[≤≥~≈±]|\+/-) ?$")
_MINUS = re.compile(r"(?:^|(?<=[ (]))[-−–+]$")
_PLUS = re.compile(r"\+(?![\w+€$£])")
# Letters that stick to an amount, and that this reader does not know.
_OTHER_SUFFIX = re.compile(r"[a-z]{1,4}\b|[A-Z]{1,3}\b| (?:LPA|L|Cr)\b")
_AFTER_NAME = re.compile(r"(?:[A-Z][\w+#]*|\b(?:version|v|section|article))[ .]?$")
_AFTER_REFERENCE = re.compile(
    r"(?:\b(?:r[eé]f(?:[eé]rence)?|rif|no|nr|number|numéro|numero|id|code)|n°|#)[ .:]*$", re.I
)
_WORD_FOLLOWS = re.compile(r" ?(?:[-–] ?[0-9.,]+ ?)?[^\W\dA-Z]| (?:FTE|WTE)\b")
# Digits in one word with letters. Longer runs of small letters are a word that has lost its space.
_LABEL = re.compile(
    r"(?:[A-Z]+-?|(?<![^\W\d])[A-Z]?[a-z]{1,2})?[0-9]+(?:[A-Z]+(?![a-z])|[a-zèé°º]{1,3}(?![^\W\d])|[0-9]+)*"
)


class Kind(Enum):
    AMOUNT = auto()
    PERCENTAGE = auto()
    MEASURE = auto()
    NUMBER = auto()
    TIME = auto()
    """Its values are minutes after midnight."""
    DATE = auto()
    """Its values are the day, the month and, if it has one, the year."""
    CODE = auto()
    """A date in figures, a version or whatever else means something only as it is written. It has no values."""
    LABEL = auto()
    """Digits with letters, such as `B2B`, `3rd` and `8h30`."""


@dataclass(frozen=True)
class Quantity:
    """One figure, or a range with a dash, with all that belongs to it."""

    kind: Kind
    start: int
    end: int
    values: tuple[Decimal, ...] = ()
    unit: str = ""
    magnitudes: tuple[str, ...] = ()
    """For each value `Mio.`, `Mrd.` or nothing."""
    sign: str = ""
    """What stands before it: `<`, `~`, a minus."""
    or_more: bool = False
    rate: str = ""
    """The German for a suffix such as `/hr` or `p.a.`"""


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


def shares_thousands(low: Decimal, high: Number) -> bool:
    """Whether the `k` of a range's high end speaks for its low end too, as in `55-65k`, but not in `900-1.2k`."""
    return high.in_thousands and low < 1000 and low * 100 < high.value


def stated_units(text: str) -> set[str]:
    """The codes of the currencies that a text names, and `%` if it has a percentage."""
    units = {currency_of(match[0]) for match in currency_pattern("{}").finditer(text)}
    if PERCENT_SIGN.search(text) or "prozent" in text.lower():
        units.add(PERCENT)
    return units


def read_quantities(text: str, language: str) -> list[Quantity]:
    """Everything in the text that has a digit, in order."""
    if not _DIGIT.search(text):
        return []
    times = find_clock_times(text, language) if language_table(language, "units.toml").get("twelve_hours") else []
    found = [Quantity(Kind.TIME, time.start, time.end, tuple(map(Decimal, time.minutes))) for time in times]
    text = blanked(text, [(time.start, time.end) for time in times])
    codes = find_codes(text)
    found += [Quantity(Kind.CODE, *code) for code in codes]
    text = blanked(text, codes)
    for date in find_dates(text, language):
        parts = filter(None, (date.day, date.month, date.year))
        found.append(Quantity(Kind.DATE, date.start, date.end, tuple(map(Decimal, parts))))
        text = blanked(text, [(date.start, date.end)])

    labels = {
        place: label for label in _LABEL.finditer(text) if not label[0].isdigit() for place in range(*label.span())
    }
    end = 0
    for bounds in _ranges(text, language):
        quantity = _quantity(text, language, bounds)
        is_plain = quantity.kind is Kind.NUMBER and bounds[0].spelt.isdigit() and not any(quantity.magnitudes)
        if is_plain and (label := labels.get(quantity.start)):
            quantity = Quantity(Kind.LABEL, *label.span(), tuple(map(Decimal, re.findall("[0-9]+", label[0]))))
        if quantity.start >= end:
            found.append(_with_signs(text, language, quantity, end))
            end = found[-1].end
    return sorted(found, key=lambda quantity: quantity.start)


def _ranges(text: str, language: str) -> Iterator[tuple[Figure, ...]]:
    """Each figure alone, or two that a dash joins. The two ends of a range complete one another."""
    figures = find_figures(text, language)
    while figures:
        low = figures.pop(0)
        if not (figures and _RANGE_WORD.fullmatch(text, low.end, figures[0].start)):
            yield (low,)
        elif _are_dotted_times(low, figures[0]):
            high = figures.pop(0)
            yield from [(low, high)] if _DASH.fullmatch(text, low.end, high.start) else [(low,), (_as_time(high),)]
        elif not (both := _as_range(text, language, low, figures[0])):
            yield (low,)
        elif _DASH.fullmatch(text, low.end, figures[0].start):
            figures.pop(0)
            yield both
        else:
            # The word between them is translated, so each end has to be whole on its own.
            figures[0] = both[1]
            yield (both[0],)


def _as_range(text: str, language: str, low: Figure, high: Figure) -> tuple[Figure, Figure] | None:
    if len({low.unit, high.unit} - {""}) > 1 or (not high.unit and spans(language).at(text, high.end)[0]):
        return None
    small, large = low.number.value, high.number.value
    if shares_thousands(small, high.number) and small * 1000 <= large and not low.magnitude:
        return _multiplied(low, 1000), high
    if high.factor > low.factor and small * high.factor <= large:
        return _multiplied(low, high.factor), high
    if low.number.in_thousands and not high.magnitude and large < 1000 and small < large * 1000 <= small * 3:
        return low, _multiplied(high, 1000)
    if high.magnitude and not low.magnitude and small <= large:
        return replace(low, magnitude=high.magnitude), high
    if low.magnitude and not high.magnitude and not high.unit and small < large <= small * 3:
        return low, replace(high, magnitude=low.magnitude)
    if not (low.unit or high.unit) or (small > large and low.magnitude == high.magnitude):
        return None
    # In `Band 5 - £28,407` the first number is no pay, and in `£500 - 2026` the second.
    if not low.unit and (high.follows_its_currency or (small and large > small * 100)):
        return None
    if not high.unit and (not low.follows_its_currency or (small and large > small * 3)):
        return None
    return low, high


def _multiplied(figure: Figure, factor: int) -> Figure:
    number = replace(figure.number, value=figure.number.value * factor, in_thousands=True)
    return replace(figure, number=number, spelt=f"{figure.spelt} × {factor}")


def _are_dotted_times(low: Figure, high: Figure) -> bool:
    return all(not figure.unit and _DOTTED_TIME.fullmatch(figure.spelt) for figure in (low, high))


def _as_time(figure: Figure) -> Figure:
    """A leading zero says that it is no decimal, whatever word follows."""
    return replace(figure, spelt=f"0{figure.spelt}")


def _quantity(text: str, language: str, bounds: tuple[Figure, ...]) -> Quantity:
    low, high = bounds[0], bounds[-1]
    unit = low.unit or high.unit
    if unit == PERCENT:
        kind = Kind.PERCENTAGE
    elif unit:
        kind = Kind.MEASURE if low.is_measure or high.is_measure else Kind.AMOUNT
    elif _are_dotted_times(low, high) if len(bounds) > 1 else _is_code(text, language, low):
        return Quantity(Kind.CODE, low.start, high.end)
    else:
        kind = Kind.NUMBER
    values = tuple(_value(bound, language, is_small=unit == PERCENT or bool(bound.magnitude)) for bound in bounds)
    return Quantity(kind, low.start, high.end, values, unit, tuple(bound.magnitude for bound in bounds))


def _is_code(text: str, language: str, figure: Figure) -> bool:
    """`37.5 hours` is a decimal, but `Python 3.11`, `at 8.30`, `ref. 12,345` and `401k` are not numbers."""
    spelt, lead = figure.spelt, max(0, figure.start - REACH)
    if spelt.isdigit() or figure.magnitude:
        return False
    if figure.number.in_thousands:  # A 4K screen, a 5k run, a pension plan.
        return (figure.number.value < 10_000 and spelt[-1] in "kK") or spelt.lower().replace(" ", "") == "401k"
    if re.match("0[0-9]", spelt) or _AFTER_REFERENCE.search(text, lead, figure.start):
        return True
    if not re.fullmatch(r"[0-9]+\.[0-9]{1,2}", spelt) or spans(language).at(text, figure.end)[0]:
        return False
    is_name = _AFTER_NAME.search(text, lead, figure.start) or not _WORD_FOLLOWS.match(text, figure.end)
    return bool(is_name or _DOTTED_TIME.fullmatch(spelt) or spelt.endswith(".0"))


def _value(figure: Figure, language: str, is_small: bool) -> Decimal:
    """Ads mix conventions, so `2.450` is 2450 as money. As a percentage or before `million` it is a decimal."""
    mark = language_table(language, "amounts.toml")["style"]["decimal"]
    if is_small and re.fullmatch(rf"[0-9]{{1,3}}{re.escape(mark)}[0-9]{{3}}", figure.spelt):
        return Decimal(figure.spelt.replace(mark, "."))
    return figure.number.value


def _with_signs(text: str, language: str, quantity: Quantity, earliest: int) -> Quantity:
    if quantity.kind in (Kind.CODE, Kind.LABEL):
        return quantity
    lead = max(earliest, quantity.start - 4)
    sign = _SIGN.search(text, lead, quantity.start)
    if not sign and quantity.unit.startswith("°"):
        sign = _MINUS.search(text, lead, quantity.start)
    if sign:
        quantity = replace(quantity, start=sign.start(), sign=sign[0].strip())
    if _PLUS.match(text, quantity.end):
        quantity = replace(quantity, end=quantity.end + 1, or_more=True)
    if quantity.kind is not Kind.AMOUNT:
        return quantity
    rate, end = rates(language).at(text, quantity.end)
    if not rate and (suffix := _OTHER_SUFFIX.match(text, end)) and text[end - 1].isdigit():
        return Quantity(Kind.CODE, quantity.start, suffix.end())
    # In `50,000+ €` the sign stands inside.
    return replace(quantity, end=end, rate=rate, or_more="+" in text[quantity.start + len(quantity.sign) : end])
