"""Part a postal address into its street and its locality."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from joblingua.files.reading import Row
from joblingua.places.exonyms import is_usual_name
from joblingua.places.namesakes import CITY
from joblingua.places.parts import POSTCODE, Part, read_parts

_LINE_END = re.compile(r"[,;\n]|\s[-–—]\s")
_HOUSE_NUMBER = re.compile(r"\d{1,3} ?[A-Za-z]?")


class Address(NamedTuple):
    street: str
    """With its number, and whatever else names no place."""
    locality: str
    """The postcode, town, region and country, as a place cell would have them."""


def row_place(row: Row) -> str:
    """The row's `place`. Some feeds give the place only as an address."""
    return row["place"] or split_address(row["address"]).locality


@lru_cache(maxsize=20_000)
def split_address(address: str) -> Address:
    lines = _lines(address)
    names = [line for line in lines if not _HOUSE_NUMBER.fullmatch(line) and not POSTCODE.fullmatch(line)]
    # What follows a postcode may be a village that the gazetteer lacks.
    after_postcode = [line for before, line in pairwise(lines) if POSTCODE.fullmatch(before) and line in names]
    places = list(filter(_is_known_place, names)) or after_postcode
    has_street = len(places) < len(names)
    street, locality = [], ""
    for line in lines:
        if POSTCODE.fullmatch(line):
            locality += f"{line} "
        elif line in places or not has_street:  # The number in `Rennes, 35` is no house's.
            locality += f"{line}, "
        else:
            street.append(line)
    return Address(" ".join(street), locality.strip(", ") if places else "")


def _lines(address: str) -> list[str]:
    """A postcode is a line of its own."""
    lines = _LINE_END.split(POSTCODE.sub(lambda match: f",{match[0]},", address))
    return [line.strip() for line in lines if line.strip()]


def _is_known_place(line: str) -> bool:
    """`Markt 3` is a house, though a village has that name, and `Paris 15` is a city's quarter."""
    parts = read_parts(line)
    if any(map(str.isdecimal, line)):
        return any(map(_is_city, parts))
    return any(part.towns or part.areas for part in parts)


def _is_city(part: Part) -> bool:
    return any(town.population >= CITY and is_usual_name(part.name, town) for town in part.towns)
