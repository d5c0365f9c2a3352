"""Which facts an English ad states, and whether its German translation states them too.

This judges the guards, so it imports nothing of joblingua and has its own patterns. A fact is a link, an e-mail
address, a phone number, a time of day, or a number with its currency, unit or span of time. An English ad may hold
German passages, so both sides are read with the words of both languages.
"""

import html
import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

CURRENCIES = {
    "EUR": r"€|eur|euros?",
    "GBP": r"£|gbp",
    "USD": r"us ?\$|\$|usd|dollars?",
    "CHF": r"chf|francs|franken",
    "ETB": r"etb|birr",
    "INR": r"₹|inr|rupees|rupien",
}
MEASURES = {
    "%": r"%|per ?cent|prozent",
    "pound": r"pounds?|lbs?|pfund",
    "kg": r"kgs?|kilos?|kilogramm?s?",
    "km": r"kms?|kilomet(?:er|re)[sn]?",
    "metre": r"met(?:er|re)[sn]?",
    "mile": r"miles?|meilen?",
    "foot": r"feet|foot|ft|fuß|fuss",
    "inch": r"inch(?:es)?|zoll",
}
# German joins these to other words, as in `Urlaubstage` and `dreijährig`.
SPANS = {
    "minute": (r"minutes?|mins?|minuten", r"minut|minüt|\bmin"),
    "hour": (r"hours?|hrs?|stunden", r"stund|stünd|\bstd|\bhours?|\bhrs?\b|\d ?h\b"),
    "day": (r"days?|tagen?", r"tag|täg|\bdays?"),
    "week": (r"weeks?|wochen", r"woche|wöch|\bweeks?"),
    "month": (r"months?|monaten?", r"monat|\bmonths?"),
    "year": (r"years?|yrs?|jahren?", r"jahr|jähr|\byears?|\byrs?"),
}
FACTORS = {
    r"k|thousand|tausend": 10**3,
    r"m|mm|mn|millions?|millionen|mio\.?": 10**6,
    r"b|bn|billions?|milliarden?|mrd\.?": 10**9,
}
ENGLISH_WORDS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen "
    "nineteen twenty"
)
GERMAN_WORDS = (
    r"(?:ein(?:e[mnrs]?|s|jährig\w*)?|erste\w*)\b zwei|beide drei|dritt vier fünf sechs sieb acht neun zehn elf zwölf "
    "dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig"
)
SPELT = {word: number for number, word in enumerate(ENGLISH_WORDS.split(), 2)}

MONEY = "|".join(CURRENCIES.values())
UNIT = "|".join([MONEY, *MEASURES.values(), *(words for words, _ in SPANS.values())])
HALF_DAY = r"([ap])\.?m\b\.?"
CLOCK = r"(?<![\d.,:])([01]?\d|2[0-4])(?:[:.]([0-5]\d))?"
TO = r" ?(?:[-–—]|to|bis) ?"

LINK = re.compile(r"(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]'’]")
EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(r"(?:\+|\b0)\d(?:[ ()-]{0,2}\d){8,13}")
TIMES = re.compile(rf"(?:{CLOCK} ?(?:{HALF_DAY})?{TO})?{CLOCK} ?(?:{HALF_DAY}|uhr\b)|{CLOCK}(?<=:\d\d)(?!\d)", re.I)
DOTTED = re.compile(r"\d+(?:\.\d{1,2}){2,}\d*")
NUMBER = re.compile(
    rf"(?:(?<![a-z])(?P<before>{MONEY}) ?|(?P<sign>[€£$]))?"
    rf"(?P<digits>\d{{1,3}}(?:[.,'’ ]\d{{3}})+(?!\d)(?:[.,]\d\d?)?|\d+(?:[.,]\d+)?|\b(?:{'|'.join(SPELT)})\b)"
    rf"(?: ?(?P<factor>{'|'.join(FACTORS)})(?![a-zäöü]))?"
    rf"(?:\+?[ -]?(?P<after>{UNIT})(?![a-zäöü])(?!(?<=[€£$])\d))?",
    re.I,
)


class Stated(NamedTuple):
    kind: str
    """`link`, `email`, `phone`, `time`, `amount`, `measure`, `span` or `number`."""
    value: str | Decimal
    unit: str = ""


class Found(NamedTuple):
    fact: Stated
    words: str
    """The fact as it is written."""
    line: str


def visible(markup: str) -> str:
    """What a reader of the page sees, and where its links lead. List numbers are layout."""
    text = re.sub(r"(?is)<(script|style)\b.*?</\1>|<!--.*?-->", " ", markup)
    text = re.sub(r"""(?is)<a\s[^>]*?href=["']([^"']*)["'][^>]*>""", r" \1 ", text)
    text = re.sub(r"(?i)</?(?:p|li|br|div|h\d|tr|td|ul|ol)\b[^<>]*>", "\n", text)
    text = html.unescape(re.sub(r"</?[a-zA-Z][\w:]*(?:\s[^<>]*)?/?>", "", text))
    text = re.sub(r"\\([^\w\s]|_)", r"\1", re.sub("[\u200b\xad\ufeff]", "", text))
    return re.sub(r"(?m)^ ?(?:\d{1,2}[.)] |\d{1,2}$)", "", re.sub(r"[^\S\n]+", " ", text))


def read(text: str, german: bool) -> list[Found]:
    facts = []
    for line in visible(text).splitlines():
        rest = line
        for kind, pattern in (("link", LINK), ("email", EMAIL), ("phone", PHONE), ("number", DOTTED)):
            for words in pattern.findall(rest):
                facts.append(Found(Stated(kind, re.sub(r"\D", "", words) if kind == "phone" else words), words, line))
            rest = pattern.sub(" | ", rest)
        facts += [Found(time, match[0], line) for match in TIMES.finditer(rest) for time in times(match)]
        facts += [Found(fact, words, line) for fact, words in numbers(TIMES.sub(" | ", rest), german)]
    return facts


def times(match: re.Match[str]) -> list[Stated]:
    def minutes(hour: str, minute: str | None, half: str | None) -> int:
        hours = int(hour) % 12 + 12 * (half.lower() == "p") if half and int(hour) <= 12 else int(hour)
        return hours * 60 + int(minute or 0)

    hour, minute, half, last_hour, last_minute, last_half, lone_hour, lone_minute = match.groups()
    found = [minutes(last_hour, last_minute, last_half) if last_hour else minutes(lone_hour, lone_minute, None)]
    if hour:
        start = minutes(hour, minute, half or last_half)
        found.append(start if half or start < found[0] else minutes(hour, minute, None))
    return [Stated("time", f"{time // 60}:{time % 60:02}") for time in found]


def numbers(text: str, german: bool) -> list[tuple[Stated, str]]:
    found: list[tuple[Stated, str]] = []
    end = 0
    for match in NUMBER.finditer(text):
        unit = unit_of(match["before"] or match["sign"] or match["after"] or "")
        if match["digits"].isalpha() and not unit:
            continue
        kind = "amount" if unit in CURRENCIES else "measure" if unit in MEASURES else "span" if unit else "number"
        factor = next((n for words, n in FACTORS.items() if re.fullmatch(words, match["factor"] or "", re.I)), 1)
        value = value_of(match["digits"], german)
        fact = Stated(kind, value * factor, unit)
        if found and re.fullmatch(TO, text[end : match.start()], re.I):
            low, words = found.pop()
            low, fact = as_range(low, fact, value, factor)
            found.append((low, words))
        found.append((fact, match[0]))
        end = match.end()
    return found


def as_range(low: Stated, high: Stated, written: Decimal, factor: int) -> tuple[Stated, Stated]:
    """The two ends of a range share their unit and their `k`."""
    small, large = Decimal(low.value), Decimal(high.value)
    if small <= written:
        small *= factor
    elif written < 1000 and small < written * 1000 < small * 3:
        large = written * 1000
    low, high = low._replace(value=small), high._replace(value=large)
    if not small <= large <= max(small, Decimal(1)) * 100:
        return low, high
    named = high if high.unit else low
    return low if low.unit else Stated(named.kind, low.value, named.unit), Stated(named.kind, high.value, named.unit)


def value_of(digits: str, german: bool) -> Decimal:
    """A German reads `1,500` as one and a half. An English ad may group by either mark."""
    if digits.isalpha():
        return Decimal(SPELT[digits.lower()])
    digits = re.sub("['’ ]", "", digits)
    groups = r"\.(?=\d{3}(?!\d))" if german else r"[.,](?=\d{3}(?!\d))"
    whole, *fractions = re.split("[.,]", re.sub(groups, "", digits))
    return Decimal(f"{whole}.{''.join(fractions)}")


def unit_of(words: str) -> str:
    names = CURRENCIES | MEASURES | {name: words for name, (words, _) in SPANS.items()}
    return next((name for name, pattern in names.items() if re.fullmatch(pattern, words, re.I)), "")


def compare(source: str, translation: str) -> tuple[list[Found], list[Found], list[Found]]:
    """The source's facts, those of them that are lost, and the amounts and times that only the translation has."""
    stated = read(source, german=False)
    links = {found.fact: found for found in stated if found.fact.kind in ("link", "email")}
    stated = [*links.values(), *(found for found in stated if found.fact not in links)]
    unused = read(translation, german=True)
    spelt_out = Counter(
        {n: len(re.findall(rf"\b(?:{word})", translation, re.I)) for n, word in enumerate(GERMAN_WORDS.split(), 1)}
    )

    def take(fact: Stated, loosely: bool) -> bool:
        for index, other in enumerate(unused):
            if other.fact == fact or (loosely and is_same_count(fact, other)):
                del unused[index]
                return True
        if loosely and fact.kind in ("number", "span") and spelt_out[fact.value] > 0:  # type: ignore[index]
            spelt_out[fact.value] -= 1  # type: ignore[index]
            return not fact.unit or bool(re.search(SPANS[fact.unit][1], translation, re.I))
        return False

    lost = [found for found in stated if not take(found.fact, loosely=False)]
    lost = [found for found in lost if not take(found.fact, loosely=True)]
    return stated, lost, [found for found in unused if found.fact.kind in ("amount", "time")]


def is_same_count(fact: Stated, other: Found) -> bool:
    """`25 days` lives on in `25 Urlaubstage`, and `25 annual leave days` in `25 Tage`."""
    if fact.value != other.fact.value:
        return False
    if fact.kind == "span":
        return other.fact.kind == "number" and bool(re.search(SPANS[fact.unit][1], other.line, re.I))
    return fact.kind == "number" and other.fact.kind == "span"
