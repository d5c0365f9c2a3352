"""Amounts, percentages and other numbers in a sentence, each spelt as a German reader expects."""

import re
from collections.abc import Iterator
from decimal import Decimal

from joblingua.languages import language_table
from joblingua.text.amounts import SYMBOLS
from joblingua.text.quantities import REACH, Figure, find_codes, find_ranges, is_dashed, shares_thousands
from joblingua.translator.guards.facts import Fact

_DIGIT = re.compile(r"[0-9]")
_AFTER_NAME = re.compile(r"(?:[A-Z][\w+#]*|\b(?:version|v|section|article))[ .]?$")
_UNIT = re.compile(r" ?(?:[-–] ?[0-9.,]+ ?)?[^\W\dA-Z]| (?:FTE|Hours|Days|Weeks|Months|Years)\b")


def find_quantities(text: str, language: str) -> Iterator[Fact]:
    if not _DIGIT.search(text):
        return
    for start, end in find_codes(text):
        yield Fact("number", start, end, text[start:end])
    for low, high in find_ranges(text):
        if low is high:
            yield _fact(text, language, low)
        elif is_dashed(text, low, high):
            yield _fact(text, language, low, high)
        else:
            # `55 to 65k €`: the word between is translated, and the first number must not stay a plain 55.
            value = low.number.value * 1000
            yield Fact("amount", low.start, low.end, _grouped(value, 0, high.unit), (value,))
            yield _fact(text, language, high)


def _fact(text: str, language: str, *bounds: Figure) -> Fact:
    low, high = bounds[0], bounds[-1]
    currency = low.unit or high.unit
    if not currency:
        return _plain_number(text, language, low)
    values = [_value(bound, language, is_money=currency != "%" and not high.magnitude) for bound in bounds]
    if low is not high and shares_thousands(low.number.value, high.number):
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


def _plain_number(text: str, language: str, quantity: Figure) -> Fact:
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


def _value(quantity: Figure, language: str, is_money: bool) -> Decimal:
    """Ads mix conventions, so `2.450` is 2450 as money. As a percentage or before `million` it is a decimal."""
    mark = language_table(language, "amounts.toml")["style"]["decimal"]
    if not is_money and re.fullmatch(rf"[0-9]{{1,3}}{re.escape(mark)}[0-9]{{3}}", quantity.spelt):
        return Decimal(quantity.spelt.replace(mark, "."))
    return quantity.number.value


def _places(value: Decimal) -> int:
    return 0 if value == value.to_integral_value() else -int(value.as_tuple().exponent)


def _grouped(value: Decimal, places: int, currency: str) -> str:
    amounts = language_table("de", "amounts.toml")
    style = amounts["style"] | amounts.get(currency, {})
    return f"{value:,.{places}f}".translate(str.maketrans({",": style["group"], ".": style["decimal"]}))
