"""A place cell as a name that a line can hold: without its postcode, and with remote work told from a town."""

import re
import unicodedata
from dataclasses import replace
from functools import cache

from joblingua.files.reading import Row
from joblingua.vacancy.cells.words import EMPTY_ADVICE, listed, refusal, spelling_key
from joblingua.vacancy.fields import Vacancy

MAX_PLACE_CHARACTERS = 120

_PARTS = re.compile(r"[/,()]| [-–] ")
_POSTCODE = re.compile(
    r"""
    (?<![\w-]) (?:
        (?:[A-Z]{1,2}-)? [0-9]{4,5} (?:\ ?[A-Z]{2}|[a-z]{2})?  # 3521 AB, CH-8001, 75001
        | [A-Z]{1,2}[0-9][A-Z0-9]?\ [0-9][A-Z]{2}  # EC1A 1BB
    ) (?![\w'’])
    | ^[0-9]{2,3}(?=\ -\ ) | (?<=\()[0-9]{2,3}(?=\))  # a French department
    """,
    re.VERBOSE,
)
# In capitals, the letters of a Dutch postcode and the first word of a name look alike: 3731 DE BILT.
_POSTCODE_OR_NAME = re.compile(r"[0-9] (?:DE|LA|LE|ST)\.? [A-Z]{2}")


def parse_place(row: Row) -> str | None:
    typed = unicodedata.normalize("NFC", " ".join(row["place"].split()))
    if len(typed) > MAX_PLACE_CHARACTERS:
        raise refusal(row, "place", f"is longer than {MAX_PLACE_CHARACTERS} characters. Give the name alone.")
    if _POSTCODE_OR_NAME.search(typed):
        raise refusal(
            row, "place", "has two capitals that may end the postcode or start the name. Give the name alone."
        )
    place = _without_postcode(typed)
    if typed and (not any(map(str.isalpha, place)) or place.casefold() in listed("no_value")):
        raise refusal(row, "place", f"names no place. Give a name. {EMPTY_ADVICE}")
    if any(unicodedata.category(letter) == "Cc" or letter in "<>\ufffd" for letter in place):
        raise refusal(row, "place", "holds markup or a damaged character. Type the name again.")
    return place or None


def place_as_remote(vacancy: Vacancy) -> Vacancy:
    """A `place` such as `Remote` or `Thuis` is no town: it means remote work. `Delft / Remote` is both."""
    parts = [part.strip() for part in _PARTS.split(vacancy.place or "") if part.strip()]
    towns = list(filter(None, map(_town, parts)))
    return vacancy if towns == parts else replace(vacancy, place=", ".join(towns) or None, remote=True)


def _without_postcode(place: str) -> str:
    rest, found = _POSTCODE.subn("", place)
    if not found:
        return place
    return re.sub(r"(?: ?,)+", ",", " ".join(re.sub(r"\( ?\)", "", rest).split())).strip(" ,-–")


def _town(part: str) -> str:
    """Nothing for `Thuiswerk`, and `Utrecht` for `Thuiswerk in Utrecht`."""
    words = part.split()
    for count in range(min(len(words), 5), 0, -1):
        if spelling_key(" ".join(words[:count])) in _remote_places():
            if count == len(words):
                return ""
            if words[count] in listed("before_place"):
                return " ".join(words[count + 1 :])
    return part


@cache
def _remote_places() -> frozenset[str]:
    return frozenset(map(spelling_key, listed("remote_places")))
