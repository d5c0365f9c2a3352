"""Amounts, percentages and other numbers in a sentence, each spelt as a German reader expects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from joblingua.text.amounts import SYMBOLS, Number, currency_signs, find_prose_numbers
from joblingua.text.languages import LANGUAGES, language_data
from joblingua.translator.guards.facts import Fact
from joblingua.translator.wording import wording

REACH = 24
"""How far before a number its currency may start."""

_DIGIT = re.compile(r"[0-9]")
# Dates, clock times, versions and references. Their marks are no decimal or group marks, so they are copied.
_CODE = re.compile(
    r"(?<![0-9.,])(?:[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{1,4}(?:\1[0-9]{1,4}){0,4}|[0-9]{1,6}:[0-9]{2,4}"
    r"|[0-9]{1,2}\.[0-5][0-9](?= ?(?:[ap]\.?m\b|Uhr\b|(?:[-–]|to) ?[0-9]{1,2}\.[0-5][0-9] ?[ap]\.?m\b)))(?![0-9])"
)
_DASH = re.compile(r" ?[-–—] ?")
_RANGE_WORD = re.compile(r" ?(?:[-–—/]|to|and|à|et|a|e|ai|tot|en|bis|und) ?", re.IGNORECASE)
_PERCENT = re.compile(r" ?(?:%|(?:per ?cent|pour ?cent|per ?cento|procent)\b)", re.IGNORECASE)
_AFTER_NAME = re.compile(r"(?:[A-Z][\w+#]*|\b(?:version|v|section|article))[ .]?$")
_UNIT = re.compile(r" ?(?:[-–] ?[0-9.,]+ ?)?[^\W\dA-Z]| (?:FTE|Hours|Days|Weeks|Months|Years)\b")


@dataclass(frozen=True)
class _Quantity:
    """A number with the signs and words that belong to it."""

    start: int
    end: int
    number: Number
    spelt: str
    currency: str = ""
    """An ISO 4217 code, or `%`."""
    magnitude: str = ""


def find_quantities(text: str, language: str) -> Iterator[Fact]:
    if not _DIGIT.search(text):
        return
    codes = [match.span() for match in _CODE.finditer(text)]
    yield from (Fact("number", start, end, text[start:end]) for start, end in codes)
    blanked = _CODE.sub(lambda match: "\0" * len(match[0]), text)
    numbers = find_prose_numbers(blanked)
    quantities: list[_Quantity] = []
    for index, number in enumerate(numbers):
        following = numbers[index + 1].start if index + 1 < len(numbers) else len(text) + 2
        quantities.append(_quantity(blanked, number, quantities[-1].end if quantities else 0, following))
    index = 0
    while index < len(quantities):
        low, high = quantities[index], quantities[min(index + 1, len(quantities) - 1)]
        between = text[low.end : high.start] if low is not high else "\0"
        currencies = {low.currency, high.currency} - {""}
        if len(currencies) == 1 and _DASH.fullmatch(between):
            yield _fact(text, language, low, high)
            index += 2
            continue
        if len(currencies) == 1 and not low.currency and _RANGE_WORD.fullmatch(between) and _shares_scale(low, high):
            # `55 to 65k €`: the first number must not stay a plain 55.
            value = low.number.value * 1000
            yield Fact("amount", low.start, low.end, _grouped(value, 0, high.currency), (value,))
        else:
            yield _fact(text, language, low)
        index += 1


def stated_currencies(text: str) -> set[str]:
    """The codes of the currencies that a text names, and `%` if it has a percentage."""
    signs = {_code_of(match[0]) for match in _sign_pattern("{}").finditer(text)}
    return signs | ({"%"} if _PERCENT.search(text) or "prozent" in text.lower() else set())


def _quantity(text: str, number: Number, earliest: int, following: int) -> _Quantity:
    start, end, spelt = number.start, number.end, text[number.start : number.end]
    if percent := _PERCENT.match(text, end):
        return _Quantity(start, percent.end(), number, spelt, "%")
    before = _sign_pattern(r"({})\.? ?$").search(text, max(earliest, start - REACH), start)
    scale = _magnitude_pattern().match(text, end)
    after = _sign_pattern(" ?({})").match(text, scale.end() if scale else end)
    # In `2 €3,000` the sign is the next number's. So it is in `€ 2.450 € 3.000`.
    if after and (before or (after.end() == following and text[after.start()] == " ")):
        same = before and _code_of(before[1]) == _code_of(after[1]) and following > after.end() + 1
        # `$50,000 CAD` names one currency, and the code says which.
        after = after if same or (before and before[1] == "$" and following > after.end() + 1) else None
    if not (before or after or number.sign):
        return _Quantity(start, end, number, spelt)
    sign = after[1] if after else before[1] if before else number.sign
    magnitude = _magnitudes()[int((scale.lastgroup or "m0")[1:])] if scale else ""
    end = after.end() if after else scale.end() if scale else end
    return _Quantity(before.start() if before else start, end, number, spelt, _code_of(sign), magnitude)


def _shares_scale(low: _Quantity, high: _Quantity) -> bool:
    return high.number.in_thousands and not low.number.in_thousands and low.number.value * 1000 <= high.number.value


def _fact(text: str, language: str, *bounds: _Quantity) -> Fact:
    low, high = bounds[0], bounds[-1]
    currency = low.currency or high.currency
    if not currency:
        return _plain_number(text, language, low)
    values = [_value(bound, language, is_money=currency != "%" and not high.magnitude) for bound in bounds]
    if _shares_scale(low, high):
        values[0] *= 1000
    places = max(_places(value) for value in values)
    if currency != "%" and places == 1 and not high.magnitude:
        places = 2
    spelt = [_grouped(value, places if currency != "%" else _places(value), currency) for value in values]
    if low.magnitude != high.magnitude and low.magnitude:
        spelt[0] += f" {low.magnitude}"
    numbers = " ".join(filter(None, ["–".join(spelt), high.magnitude]))
    german = f"CHF {numbers}" if currency == "CHF" else f"{numbers} {SYMBOLS.get(currency, currency)}"
    return Fact("percentage" if currency == "%" else "amount", low.start, high.end, german, tuple(values), currency)


def _plain_number(text: str, language: str, quantity: _Quantity) -> Fact:
    start, end, spelt = quantity.start, quantity.end, quantity.spelt
    if spelt.isdigit():
        return Fact("number", start, end, spelt, (Decimal(spelt),), hidden=False)
    value = _value(quantity, language, is_money=True)
    if _places(value) and "." in spelt[-3:] and not re.search(r"[,'’ ]", spelt):
        # `37.5 hours` is a decimal, but `Python 3.11` and the heading `2.1` are names.
        if _AFTER_NAME.search(text, max(0, start - REACH), start) or not _UNIT.match(text, end):
            return Fact("number", start, end, spelt)
    elif (quantity.number.in_thousands and value < 10_000) or spelt.lower().replace(" ", "") == "401k":
        # A 4K screen, a 5k run, a pension plan.
        return Fact("number", start, end, spelt)
    return Fact("number", start, end, _grouped(value, _places(value), ""), (value,))


def _value(quantity: _Quantity, language: str, is_money: bool) -> Decimal:
    """Ads mix conventions, so `2.450` is 2450 as money. As a percentage or before `million` it is a decimal."""
    mark = language_data(language)["amounts"]["style"]["decimal"]
    if not is_money and re.fullmatch(rf"[0-9]{{1,3}}{re.escape(mark)}[0-9]{{3}}", quantity.spelt):
        return Decimal(quantity.spelt.replace(mark, "."))
    return quantity.number.value


def _places(value: Decimal) -> int:
    return 0 if value == value.to_integral_value() else -int(value.as_tuple().exponent)


def _grouped(value: Decimal, places: int, currency: str) -> str:
    amounts = language_data("de")["amounts"]
    style = amounts["style"] | amounts.get(currency, {})
    return f"{value:,.{places}f}".translate(str.maketrans({",": style["group"], ".": style["decimal"]}))


@cache
def _signs() -> dict[str, str]:
    """A pattern for each way to name a currency, and its code."""
    signs = {re.escape(sign): code for sign, code in currency_signs().items()}
    for language in LANGUAGES:
        for code, patterns in wording(language)["currencies"].items():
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
    return list(wording("de")["magnitudes"])


@cache
def _magnitude_pattern() -> re.Pattern[str]:
    groups = (
        f"(?P<m{index}>{'|'.join(word for code in LANGUAGES for word in wording(code)['magnitudes'][name])})"
        for index, name in enumerate(_magnitudes())
    )
    return re.compile(rf" ?(?:{'|'.join(groups)})(?:(?![^\W\d])|(?<=['’])|(?=eur|chf))", re.IGNORECASE)
