"""Cut a place cell into its parts, and look each one up: `Rennes - 35` has a town and a code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from joblingua.languages import LANGUAGES
from joblingua.places.areas import Area, Level, areas_coded, areas_named
from joblingua.places.exonyms import is_usual_name
from joblingua.places.gazetteer import Town, towns
from joblingua.places.words import name_key, place_table, place_words, unabbreviated

_MOST_WORDS = 4
_LONGEST_CODE = 4
_SMALL_TOWN = 5_000
# From these sizes on, a name that starts with the town's is taken for a part of it.
_HAS_QUARTERS = 15_000
_HAS_SITES = 100_000

_SEPARATOR = re.compile(r"[,:()\[\]]|(?:^|\s)[-–—]+(?:\s|$)|\s[-–—]|[-–—]\s(?![a-z])")
_IN_BRACKETS = re.compile(r"([^,:()\[\]]+?) ?\(([^()]+)\)")
_NOT_IN_NAMES = frozenset("{}\\=@#_")
_BRACKETS_BACK = str.maketrans("\x01\x02", "()")
_CODES_FIRST = re.compile(r"^([A-Z]{2,3})-(?:([A-Z]{2,3})-)?(?=[A-ZÀ-Þ][^\W\d_A-Z])")
_ENDS_IN_CODE = re.compile(r"[a-z] [A-Z]{2}$")
_QUARTER_NUMBER = re.compile(r"[0-9]{1,2}(?:e|er|eme)?")
_ORDINAL_FIRST = re.compile(r"^[1-9]e ")  # 2e Exloërmond
_NAME_WORD = re.compile(r"[^\W\d_]+")
_ONLY_LETTERS = re.compile(r"(?:[^\W\d_]|[ .'’-])+")
POSTCODE = re.compile(
    r"""(?<![\w-]) (?:
        (?P<dutch> [0-9]{4} (?:\ ?[A-Z]{2}|[a-z]{2}) )
        | (?P<british> [A-Z]{1,2}[0-9][A-Z0-9]?\ ?[0-9][A-Z]{2} )
        | (?:[A-Z]{1,2}-)? (?P<digits> [0-9]{4,5} ) (?:-[0-9]{3,4})?
    ) (?![\w'’])""",
    re.VERBOSE,
)


class Extent(StrEnum):
    """How a part relates to the town or area that it names."""

    ITSELF = "itself"
    QUARTER = "quarter"
    NEAR = "near"
    DISTRICT = "district"


@dataclass(frozen=True)
class Part:
    """A part of a cell, with all the towns and areas that it may name."""

    text: str
    name: str = ""
    """The text without its labels: `Ulm` for `Raum Ulm`."""
    towns: tuple[Town, ...] = ()
    areas: tuple[Area, ...] = ()
    extent: Extent = Extent.ITSELF
    is_code: bool = False
    starts_place: bool = False
    """It follows `or`, `and` or a slash."""


def read_parts(text: str) -> list[Part]:
    """The parts of one item of a cell's list, without its postcodes."""
    text = re.sub("[|;]", "/", text)
    text = _CODES_FIRST.sub(r"\1, \2, ", POSTCODE.sub(_without_postcode, text))
    text = _IN_BRACKETS.sub(lambda match: _name_with_brackets(match) or match[0], text)
    pieces = (" ".join(piece.split()).strip(' /+*!?"“”„') for piece in _SEPARATOR.split(text))
    return [part for piece in pieces if piece for part in _read_piece(piece.translate(_BRACKETS_BACK))]


def postcode_areas(text: str) -> tuple[Area, ...]:
    """Where a postcode of this shape may be. A French one starts with its département."""
    match = POSTCODE.search(text)
    if match is None:
        return ()
    if match["dutch"] or match["british"]:
        codes = ["NL"] if match["dutch"] else ["GB"]
    elif len(match["digits"]) == 4:
        codes = ["CH", "AT", "BE", "NL", "LU", "LI", "DK", "NO", "HU", "PT", "AU", "NZ", "ZA"]
    else:
        codes = ["DE", "IT", "ES", "US", "FI", "MC", "SM", match["digits"][:2].replace("20", "2A"), match["digits"][:3]]
    return tuple(areas[0] for code in codes if (areas := areas_coded(code)))


def names_nothing(text: str) -> bool:
    """`Various`, `TBC` and `2 more sites`."""
    words = name_key(text).split()
    if name_key(text) in place_words("no_places") or not place_words("no_place_words").isdisjoint(words):
        return True
    is_vague = [word.isdecimal() or word in place_words("vague_words") for word in words]
    return all(is_vague) and (len(words) != 1 or not towns(text))


def is_one_name(text: str) -> bool:
    """Whether words that the gazetteer lacks are plainly one name, as `Sankt Peter am Hart` is."""
    text = _ORDINAL_FIRST.sub("", text)
    if not _ONLY_LETTERS.fullmatch(text) or len(text) < 2 or (text.isupper() and len(text) <= _LONGEST_CODE):
        return False
    words = [word for word in _NAME_WORD.findall(text) if name_key(word) not in place_words("particles")]
    if not 0 < len(words) <= _MOST_WORDS or any(word[0].islower() for word in words):
        return False
    no_names = place_words("no_places") | place_words("vague_words")
    is_no_name = [name_key(word) in no_names for word in words]
    return not is_no_name[0] and 2 * sum(is_no_name) <= len(words)


def is_site(text: str) -> bool:
    """Whether this names a building or a street."""
    return not place_words("sites").isdisjoint(name_key(text).split()) or _is_street(text)


def _is_street(text: str) -> bool:
    words = name_key(text).split()
    # Before another word, `St` is a saint.
    return any(word in place_words("streets") for word in [*(word for word in words if word != "st"), *words[-1:]])


def _without_postcode(match: re.Match[str]) -> str:
    """In capitals, the letters of a Dutch postcode and the first word of a name look alike: `3731 DE BILT`."""
    starts_name = match["dutch"] and towns(match.string[match.start() + 4 :])
    return f",{match[0][4:]}" if starts_name else ","


def _name_with_brackets(match: re.Match[str]) -> str | None:
    """Keep `Frankfurt (Oder)` and `Ulm (Kreis)` in one piece, with marks for the brackets."""
    is_name = towns(match[0]) and not areas_coded(match[2]) and not areas_named(match[2])
    is_district = name_key(match[2]) in place_words("districts") and not match[2].isupper()
    return f"{match[1]} \x01{match[2]}\x02" if is_name or is_district else None


def _read_piece(piece: str) -> Iterator[Part]:
    # GeoNames has `Buchs SG` and `Lyon 03` as names.
    if _ENDS_IN_CODE.search(piece) and (parts := _with_area(piece)):
        yield from parts
        return
    numbered = _without_labels(piece) if any(map(str.isdecimal, piece)) else None
    if part := numbered or _known(piece) or _without_labels(piece):
        yield part
        return
    items = [item for item in map(str.strip, _list_joiner().split(piece)) if item]
    if items != [piece] and _is_list(piece, items):
        for index, item in enumerate(items):
            first, *others = _read_piece(item)
            yield from (replace(first, starts_place=index > 0), *others)
    else:
        yield from _with_area(piece) or [_unknown(piece)]


def _is_list(piece: str, items: list[str]) -> bool:
    """`Breda en Tilburg` is a list, and `Beek en Donk` one village."""
    known = [_known(item) or _without_labels(item) or next(iter(_with_area(item)), None) for item in items]
    if not is_one_name(piece):
        return any(known)
    return all(part and (part.areas or any(town.population >= _SMALL_TOWN for town in part.towns)) for part in known)


def _unknown(piece: str) -> Part:
    """A name that the gazetteer lacks. In `Sévaz Office` and `Kreis Lippe`, the other word tells what it is."""
    nouns = place_words("labels") & place_words("no_places")
    name = " ".join(word for word in piece.split() if name_key(word) not in nouns) or piece
    if not place_words("districts").isdisjoint(name_key(name).split()):
        return Part(name, name, extent=Extent.DISTRICT)
    return _quarter(piece) or Part(name, name)


def _known(name: str) -> Part | None:
    name = unabbreviated(name)
    is_code = len(name.replace(".", "")) <= _LONGEST_CODE and (name.isupper() or name.isdecimal())
    if is_code and areas_coded(name):
        return Part(name, name, areas=areas_named(name) or areas_coded(name), is_code=not areas_named(name))
    areas = areas_named(name)
    is_word = any(name_key(name) in place_words(words) for words in ("labels", "sites", "streets"))
    if not areas and (names_nothing(name) or is_word):
        return None
    if not _NOT_IN_NAMES.isdisjoint(name):
        return None
    return Part(name, name, towns(name), areas) if areas or towns(name) else None


def _usual_towns(name: str) -> tuple[Town, ...]:
    return tuple(town for town in towns(name) if is_usual_name(name, town))


def _without_labels(piece: str) -> Part | None:
    """`Munich Office`, `Paris 15e`, `Raum Ulm` and `Kreis Lippe`, with as few words taken off as will do."""
    words = re.sub(r"(?<=\b[dD])['’]", "' ", piece).split()
    for dropped in range(1, min(len(words), 7)):
        for start in range(dropped + 1):
            end = len(words) - dropped + start
            if _ORDINAL_FIRST.match(piece) and start:
                break
            extents = {_extent(words[:start]), _extent(words[end:])}
            if None not in extents and (part := _known(" ".join(words[start:end]))):
                extent = next((one for one in (Extent.DISTRICT, Extent.NEAR) if one in extents), Extent.ITSELF)
                is_compass = not place_words("quarters").isdisjoint(map(name_key, words[:start]))
                if extent is Extent.ITSELF and is_compass and not part.towns:
                    extent = Extent.QUARTER  # `North Cumbria` is less than Cumbria.
                return part if extent is Extent.ITSELF else replace(part, text=piece, extent=extent)
    return None


def _extent(words: list[str]) -> Extent | None:
    """What the words beside a name make of it. None unless all are labels."""
    key = name_key(" ".join(words))
    if key in place_words("districts") and not areas_coded(" ".join(words)):
        return Extent.DISTRICT
    if key in place_words("near"):
        return Extent.NEAR
    labels = place_words("labels")
    is_label = key in labels or all(word in labels or _QUARTER_NUMBER.fullmatch(word) for word in key.split())
    return Extent.ITSELF if is_label else None


def _with_area(piece: str) -> list[Part]:
    """`Buchs SG` and `Halle Westfalen`."""
    name, _, last = piece.rpartition(" ")
    area = _known(last) if name else None
    if area is None or not area.areas:
        return []
    town = _known(name) or _without_labels(name)
    if town and any(one.holds(it.country, it.region) for one in area.areas for it in town.towns):
        return [town, area]
    is_region_code = area.is_code and last.isalpha() and any(one.level is not Level.COUNTRY for one in area.areas)
    return [town or Part(name, name), area] if is_region_code and not name.isupper() else []


def _quarter(piece: str) -> Part | None:
    """`Berlin-Adlershof` and `Manchester Science Park`, but not `Oxford Road` or `Villeneuve-les-Bois`."""
    for gap in reversed(list(re.finditer("[ -]", piece))):
        name, rest = piece[: gap.start()], piece[gap.end() :]
        least = _HAS_QUARTERS if gap[0] == "-" else _HAS_SITES
        large = tuple(town for town in _usual_towns(name) if town.population >= least)
        is_added = rest[:1].isupper() and place_words("particles").isdisjoint(name_key(rest).split()[:1])
        is_town = _known(name) and all(area.holds(town.country, None) for area in areas_named(name) for town in large)
        if large and is_added and is_town and not _is_street(rest):
            return Part(piece, name, large, extent=Extent.QUARTER)
    return None


@cache
def _list_joiner() -> re.Pattern[str]:
    words = {re.escape(word) for language in LANGUAGES for word in place_table(language)["conjunctions"]}
    return re.compile(rf"[/&+]|(?:^| )(?:{'|'.join(sorted(words))})(?: |$)")
