"""What the finder of repeats keeps of one ad: a few keys, its terms, and a sketch of its text."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from joblingua.occupations.cleaning import GENDER_MARK
from joblingua.places.addresses import split_address
from joblingua.places.place import Kind
from joblingua.places.resolving import Resolution
from joblingua.places.words import name_key

HASHES = 32
FEWEST_WORDS = 10
"""A shorter text says no more than a title."""
OPENING_WORDS = 50
"""Some boards give only the start of a text."""
MOST_DETAILS = 500

_CURRENCY = r"[€£$]|EUR|CHF|GBP|USD|Fr\."
_UNIT = r"%|[khu]\b|[Ee]uro|franc|Franken|pounds|hours|heures|uur|ore|Stunden|Std"
# A capital inside a sentence or after a label, an amount, or hours. Other numbers are left out: a repost has new dates.
_DETAIL = re.compile(
    r"(?:(?<=[^\W\d] )|(?<=: ))[A-ZÀ-Þ]\w+"
    rf"|(?:{_CURRENCY}) ?\d[\d.,'’]{{0,12}}"
    rf"|\b\d[\d.,'’]{{0,12}}(?= ?(?:{_CURRENCY}|{_UNIT}))"
)
_WORD = re.compile(r"[^\W_]+")
# `C`, `C++` and `C#` are three jobs.
_TITLE_WORD = re.compile(r"\.net\b|[^\W_]+[+#]*")
_FULL_POST = re.compile(r"\b1(?:[.,]0)? ?fte\b|\ball genders?\b")
_LEGAL_FORMS = frozenset(
    [
        "ab",
        "ag",
        "bv",
        "co",
        "cv",
        "ev",
        "gmbh",
        "inc",
        "kg",
        "llc",
        "ltd",
        "nv",
        "plc",
        "sa",
        "sarl",
        "sas",
        "se",
        "spa",
        "srl",
        "the",
    ]
)
_MULTIPLIERS = np.array([zlib.crc32(bytes([seed])) | 1 for seed in range(HASHES)], dtype=np.uint32)


@dataclass(frozen=True, order=True)
class Posting:
    """Plain values that JSON can hold. An empty one is unknown, and contradicts nothing."""

    title: str
    employer: str
    country: str
    region: str
    towns: list[str]
    street: str
    contract: str
    schedule: str
    pay_period: str
    pay: list[float]
    hours: list[float]
    workload: list[float]
    words: int
    sketch: list[int]
    """The MinHash of the text's word trigrams."""
    opening: list[int]
    """The same for its first words."""
    details: list[int]
    """Each name and figure: 32 bits for the two words before it, and 16 for itself."""


def posting(title: str, text: str, employer: str, address: str, place: Resolution, terms: Mapping[str, Any]) -> Posting:
    """`title` and `text` are plain text, and `terms` holds the vacancy columns that are known."""
    towns = [one for one in place.places if one.kind not in (Kind.REGION, Kind.COUNTRY)]
    words = _WORD.findall(text.casefold())
    words = words if len(words) >= FEWEST_WORDS else []
    return Posting(
        title=_title_key(title or text.strip().partition("\n")[0], [town.name for town in towns]),
        employer=" ".join(word for word in name_key(employer.replace(".", "")).split() if word not in _LEGAL_FORMS),
        country=place.country or "",
        region=place.region or "",
        towns=sorted({name_key(name) for name in (*(t.town.name if t.town else t.name for t in towns), *place.unread)}),
        street=name_key(split_address(address).street).replace(" ", "").replace("strasse", "str"),
        contract=str(terms.get("contract") or ""),
        schedule=str(terms.get("schedule") or ""),
        pay_period=str(terms.get("salary_period") or ""),
        pay=_bounds(terms, "salary"),
        hours=_bounds(terms, "hours"),
        workload=_bounds(terms, "workload"),
        words=len(words),
        sketch=_sketch(words),
        opening=_sketch(words[:OPENING_WORDS]),
        details=_details(text),
    )


def _title_key(title: str, towns: list[str]) -> str:
    """A title's words in any order, without the marks and the town that one board adds and another does not."""
    words = set(_TITLE_WORD.findall(_FULL_POST.sub(" ", GENDER_MARK.sub(" ", title.casefold()))))
    return " ".join(sorted(words.difference(_WORD.findall(" ".join(towns).casefold())) or words))


def _bounds(terms: Mapping[str, Any], name: str) -> list[float]:
    return [float(terms[column]) for column in (f"min_{name}", f"max_{name}") if terms.get(column) is not None]


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


def _details(text: str) -> list[int]:
    details = set()
    for match in islice(_DETAIL.finditer(text), MOST_DETAILS):
        before = _WORD.findall(text[max(0, match.start() - 60) : match.start()].casefold())[-2:]
        value = "".join(_WORD.findall(match[0].casefold()))
        details.add(_hash(" ".join(before)) << 16 | _hash(value) & 0xFFFF)
    return sorted(details)


def _sketch(words: list[str]) -> list[int]:
    if not words:
        return []
    hashes = np.fromiter(map(_hash, words), dtype=np.uint32, count=len(words))
    trigrams = hashes[:-2] * _MULTIPLIERS[0] + hashes[1:-1] * _MULTIPLIERS[1] + hashes[2:]
    return list(np.outer(_MULTIPLIERS, trigrams).min(axis=1).tolist())
