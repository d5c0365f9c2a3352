"""Read numbers however an ad spells them, and write them the way a language does."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from joblingua.languages import LANGUAGES, language_table

SYMBOLS = {"EUR": "€", "GBP": "£", "USD": "$"}
CURRENCIES = ("EUR", "CHF", "GBP", "USD", "AED", "AUD", "CAD", "CZK", "DKK", "NOK", "NZD", "PLN", "SEK", "SGD", "ZAR")
# Each of these is one currency's alone, and no word. `write` gives the code for them.
OTHER_SIGNS = {
    **{"zł": "PLN", "kč": "CZK", "₹": "INR", "₩": "KRW", "₺": "TRY", "₪": "ILS", "₽": "RUB", "₴": "UAH", "₦": "NGN"},
    **{"₱": "PHP", "₫": "VND", "฿": "THB", "₸": "KZT", "₾": "GEL", "₵": "GHS"},
}

_NUMBER = re.compile(
    r"""
    (?P<whole>
        [1-9][0-9]{0,2} (?P<group>[.,'’‘`´\ \u00a0\u2009\u202f]) [0-9]{3} (?:(?P=group)[0-9]{3}){0,3} (?![0-9])
        | [1-9][0-9]? (?P<lakhs>,)[0-9]{2} (?:,[0-9]{2})? ,000 (?![0-9])  # India's 5,00,000
        | [0-9]+
    )
    (?: [.,](?P<fraction>[0-9]+) | (?:\ ?,\ ?|\.)[-–—=]{1,2}(?![0-9]) )?
    (?P<thousands>\ ?[kK](?![^\W\d]))?
    """,
    re.VERBOSE,
)
_CENTS_AFTER_SIGN = re.compile(r"€([0-9]{2})(?![\w%]|[.,][0-9])")


@dataclass(frozen=True)
class Number:
    """A number and where the text spells it, with any `,-` or `k` but without its currency."""

    value: Decimal
    start: int
    end: int
    in_thousands: bool = False
    """It ends in `k`, which in `55-65k` speaks for the number before it too."""
    sign: str = ""
    """A currency sign that stands for the decimal mark."""


def find_numbers(text: str) -> list[Number]:
    """Every number in `text`. Ads mix conventions, so `2.450` and `2,450` are both 2450 in any language."""
    return [_number(match) for match in _NUMBER.finditer(text)]


def _number(match: re.Match[str]) -> Number:
    whole = match["whole"].replace(match["group"] or match["lakhs"] or " ", "")
    exponent = "e3" if match["thousands"] else ""
    value = Decimal(f"{whole}.{match['fraction'] or ''}{exponent}")
    return Number(Decimal(f"{value:f}") if exponent else value, match.start(), match.end(), bool(exponent))


def find_prose_numbers(text: str) -> list[Number]:
    """As `find_numbers`, but also as running text has them: `25 mila`, `55 T€`, and `11€88` for 11.88."""
    numbers: list[Number] = []
    cents_end = 0
    for number in find_numbers(text):
        if number.start < cents_end:
            continue
        if not number.in_thousands and (word := _thousands().match(text, number.end)):
            number = Number(number.value * 1000, number.start, word.end(), in_thousands=True)
        elif cents := _CENTS_AFTER_SIGN.match(text, number.end):
            cents_end = cents.end()
            number = Number(number.value + Decimal(cents[1]) / 100, number.start, cents_end, sign="€")
        numbers.append(number)
    return numbers


@cache
def _thousands() -> re.Pattern[str]:
    words = "|".join(word for language in LANGUAGES for word in language_table(language, "amounts.toml")["thousands"])
    return re.compile(rf"[ \u00a0\u202f]?(?:{words})(?:(?![^\W\d])|(?=eur|chf))", re.IGNORECASE)


@cache
def currency_signs() -> dict[str, str]:
    """Each lower-case symbol, code and word for a currency, in any language, and its ISO 4217 code."""
    signs = {code.lower(): code for code in CURRENCIES} | {symbol: code for code, symbol in SYMBOLS.items()}
    signs |= OTHER_SIGNS
    for language in LANGUAGES:
        for code, words in language_table(language, "amounts.toml")["currencies"].items():
            signs |= dict.fromkeys(words, code)
    return signs


@cache
def is_currency_code(code: str) -> bool:
    """Whether ISO 4217 has this code, in capitals, for money that wages are paid in. Some are words too: PHP, ALL."""
    if code in CURRENCIES or not re.fullmatch("[A-Z]{3}", code):
        return code in CURRENCIES
    import pycountry

    # The other codes in X are metals, bonds and tests.
    is_money = code[0] != "X" or code in ("XAF", "XCD", "XCG", "XOF", "XPF")
    return is_money and pycountry.currencies.get(alpha_3=code) is not None


def format_number(value: Decimal, language: str, currency: str | None = None) -> str:
    """Hours or a percentage: `37,5` in Dutch, `37.5` in English. Pass `CHF` for the Swiss decimal point."""
    return f"{value.normalize():f}".replace(".", _style(language, currency)["decimal"])


def format_amount(value: Decimal, language: str, currency: str = "EUR", *, cents: bool = False) -> str:
    """`€ 2.450`, `2 450 €` or `CHF 7’250.–`. With `cents` a whole amount gets them too, to match the other bound."""
    if value != round(value, 2):
        raise ValueError(f"{value} has a fraction of a cent.")
    style = _style(language, currency)
    whole, _, fraction = f"{value:,.2f}".partition(".")
    ending = style["decimal"] + fraction if cents or fraction != "00" else style["no_cents"]
    pattern = style["with_symbol"] if currency in SYMBOLS else style["with_code"]
    return pattern.format(amount=whole.replace(",", style["group"]) + ending, currency=SYMBOLS.get(currency, currency))


@cache
def _style(language: str, currency: str | None) -> dict[str, str]:
    amounts = language_table(language, "amounts.toml")
    return {**amounts["style"], **amounts.get(currency or "", {})}
