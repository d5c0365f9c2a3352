"""The signs and words that belong to a number: currencies, magnitudes, measures, rates and spans of time."""

import re
from functools import cache

from joblingua.languages import LANGUAGES, language_table
from joblingua.text.amounts import currency_signs

PERCENT = "%"
PERCENT_SIGN = re.compile(r" ?(?:%|(?:per ?cent|pour ?cent|per ?cento|procent|prozent)\b)", re.IGNORECASE)

# Currencies that are kept as they are written. Some stand for several, and in lower case many are words.
_AS_WRITTEN = (
    r"(?:R|MX|Mex|HK|NT|AR|CL|CO|COL|RD|J|TT|N|CDN|CAN|USD|CAD|AUD|NZD|SGD|MXN|HKD)\$|[¢¥฿₡₦₩₪₫₱₴₵₸₺₼₽₾]|Rs|kr|zł|Kč|"
    "ARS|BDT|BGN|BHD|BRL|CLP|EGP|GHS|HKD|IDR|ILS|ISK|KRW|KWD|LKR|MXN|MYR|NGN|OMR|PKR|QAR|RMB|RON|RUB|SAR|THB|TWD|TZS|"
    "UAH|UGX|VND|XAF|XOF"
)
_WORD_END = r"(?![^\W\d])"


class Vocabulary:
    """Patterns that each stand for a name, such as `feet` and `ft` for `Fuß`."""

    def __init__(self, patterns: dict[str, list[str]], before: str, after: str = _WORD_END) -> None:
        self._names = [name for name in patterns if patterns[name]]
        groups = "|".join(f"(?P<n{index}>{'|'.join(patterns[name])})" for index, name in enumerate(self._names))
        self._pattern = re.compile(f"{before}(?:{groups or '(?!)'}){after}", re.IGNORECASE)

    def at(self, text: str, position: int) -> tuple[str, int]:
        """The name that the text spells from `position` on, and where it ends. The name is empty if there is none."""
        match = self._pattern.match(text, position)
        return (self._names[int(match.lastgroup[1:])], match.end()) if match and match.lastgroup else ("", position)


@cache
def magnitudes() -> Vocabulary:
    """`Mio.` and `Mrd.`, in any language."""
    return Vocabulary(_of_all("magnitudes"), " ?", rf"(?:{_WORD_END}|(?<=['’])|(?=eur|chf))")


@cache
def factors() -> Vocabulary:
    """Words such as `lakh`, for which German has none, by the number that they multiply with."""
    return Vocabulary(_of_all("factors"), " ?")


@cache
def measures(language: str) -> Vocabulary:
    return Vocabulary(language_table(language, "units.toml").get("measures", {}), "[ -]?")


@cache
def rates(language: str) -> Vocabulary:
    return Vocabulary(language_table(language, "units.toml").get("rates", {}), " ?")


@cache
def spans(language: str) -> Vocabulary:
    """Hours, days and the like. A number before one is a count, and no end of a range of pay."""
    return Vocabulary({"span": language_table(language, "units.toml").get("spans", [])}, "[ -]?")


@cache
def currency_pattern(frame: str) -> re.Pattern[str]:
    """`frame` with any way to name a currency in place of its `{}`."""
    signs = "|".join([f"(?-i:{_AS_WRITTEN})", *sorted(_signs(), key=len, reverse=True)])
    return re.compile(frame.format(rf"(?:(?<![^\W\dkm])(?:{signs})(?![^\W\d])|[€$£])"), re.IGNORECASE)


@cache
def currency_of(sign: str) -> str:
    """The ISO 4217 code, or the sign itself where it is kept as written."""
    return next((code for pattern, code in _signs().items() if re.fullmatch(pattern, sign, re.IGNORECASE)), sign)


def _of_all(topic: str) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for name, words in language_table(language, "units.toml").get(topic, {}).items():
            patterns.setdefault(name, []).extend(words)
    # `millions de` must be tried before `millions`.
    return {name: sorted(words, key=len, reverse=True) for name, words in patterns.items()}


@cache
def _signs() -> dict[str, str]:
    """A pattern for each way to name a currency, and its code."""
    signs = {re.escape(sign): code for sign, code in currency_signs().items()}
    for code, patterns in _of_all("currencies").items():
        signs |= dict.fromkeys([*patterns, code.lower()], code)
    # In lower case, and for CAD in any case too, these are mostly words: their patterns want capitals.
    return {(f"(?-i:{sign.upper()})" if sign in ("sek", "nok", "cad") else sign): code for sign, code in signs.items()}
