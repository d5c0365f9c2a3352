"""Each number of a text with the signs and words that belong to it. `quantities` makes ranges of them."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from joblingua.text.amounts import Number, find_prose_numbers
from joblingua.text.units import PERCENT, PERCENT_SIGN, currency_of, currency_pattern, factors, magnitudes, measures

REACH = 24
"""How far before a number its currency may start."""

_INDIAN_GROUPS = re.compile(r"(?<![0-9.,])[1-9][0-9]?(?:,[0-9]{2}){1,3},[0-9]{3}(?:\.[0-9]{2})?(?![0-9]|,[0-9])")


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    number: Number
    spelt: str
    unit: str = ""
    """An ISO 4217 code, a currency's sign as it is written, `%`, or a measure's German name."""
    magnitude: str = ""
    """`Mio.` or `Mrd.`"""
    is_measure: bool = False
    factor: int = 1
    """What a word such as `lakh` has multiplied the number with."""

    @property
    def follows_its_currency(self) -> bool:
        return self.start < self.number.start


def find_figures(text: str, language: str) -> list[Figure]:
    numbers = _numbers(text)
    figures: list[Figure] = []
    for index, number in enumerate(numbers):
        earliest = figures[-1].end if figures else 0
        following = numbers[index + 1].start if index + 1 < len(numbers) else len(text) + 2
        if number.start >= earliest:  # The 2 of `m2` is none.
            figures.append(_figure(text, language, number, earliest, following))
    return figures


def blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """The text with nothing to read in these places, and all others where they were."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def _numbers(text: str) -> list[Number]:
    numbers = [Number(Decimal(match[0].replace(",", "")), *match.span()) for match in _INDIAN_GROUPS.finditer(text)]
    numbers += find_prose_numbers(blanked(text, [(number.start, number.end) for number in numbers]))
    return sorted(numbers, key=lambda number: number.start)


def _figure(text: str, language: str, number: Number, earliest: int, following: int) -> Figure:
    factor, end = factors().at(text, number.end)
    number = replace(number, value=number.value * int(factor or 1), end=end)
    plain = Figure(number.start, number.end, number, text[number.start : number.end], factor=int(factor or 1))
    if percent := PERCENT_SIGN.match(text, number.end):
        return replace(plain, end=percent.end(), unit=PERCENT)
    before = currency_pattern(r"({})\.? ?$").search(text, max(earliest, number.start - REACH), number.start)
    measure, end = measures(language).at(text, number.end)
    if measure and not before:
        return replace(plain, end=end, unit=measure, is_measure=True)

    magnitude, end = magnitudes().at(text, number.end)
    after = currency_pattern(r"\+? ?({})").match(text, end)
    if after and _belongs_before(text, after, before, following):
        start = before.start() if before else number.start
        return replace(plain, start=start, end=after.end(), unit=currency_of(after[1]), magnitude=magnitude)
    if before:
        return replace(plain, start=before.start(), end=end, unit=currency_of(before[1]), magnitude=magnitude)
    if number.sign:
        return replace(plain, unit=currency_of(number.sign))
    # Without a currency, `10m` may be metres and `2b` a level.
    is_word = len(text[number.end : end].strip()) > 2
    return replace(plain, end=end, magnitude=magnitude) if is_word else plain


def _belongs_before(text: str, sign: re.Match[str], first_sign: re.Match[str] | None, following: int) -> bool:
    """Whether a sign after a number is that number's. In `2 €3,000` and `€ 2.450 € 3.000` it is the next one's."""
    if first_sign is None:
        return not (sign.end() == following and text[sign.start()] in " +")
    # `$50,000 CAD` names one currency, and the code says which.
    agrees = first_sign[1] == "$" or currency_of(first_sign[1]) == currency_of(sign[1])
    return agrees and following > sign.end() + 1
