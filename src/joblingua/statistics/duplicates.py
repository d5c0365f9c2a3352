"""Find ads that were posted again, or on several boards: the same title and place, and nearly the same text.

Employers fill one template for many vacancies. So two ads stay apart if they put another name, such as a town, or other
pay or hours after the same words. What only one of them has, such as a board's footer, does not part them.
"""

import re
import zlib
from array import array
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from joblingua.text.markup import strip_markup

HASHES, BAND = 32, 4
SIMILARITY = 0.7
"""The least share of word trigrams that two texts have in common, as MinHash estimates it."""
FEWEST_WORDS = 10
"""A shorter text does not show that two ads with one title are one vacancy."""
MOST_DETAILS = 100

# A capital inside a sentence, an amount, or hours. Other numbers are left out: a repost has new dates.
_DETAIL = re.compile(
    r"(?<=[^\W\d] )[A-ZÀ-Þ]\w+"
    r"|(?:[€£$]|CHF) ?\d[\d.,'’]{0,12}|\b\d[\d.,]{0,12}(?= ?(?:[€%]|[hu]\b|hours|heures|uur|ore|Stunden))"
)
_WORD = re.compile(r"[^\W_]+")
_GENDER_MARK = re.compile(r"\b[hfmwv] ?/ ?[hfmwv](?: ?/ ?[dx])?\b")
_MULTIPLIERS = np.array([zlib.crc32(bytes([seed])) | 1 for seed in range(HASHES)], dtype=np.uint32)
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Duplicates:
    """Takes ads one by one, and keeps a few hundred bytes of each."""

    def __init__(self) -> None:
        self._headings = array("Q")
        self._sketches = bytearray()
        self._details: list[bytes] = []

    def add(self, title: str, place: str, text: str) -> None:
        if "<" in text or "&" in text:
            text = strip_markup(text)
        words = _WORD.findall(text.casefold())
        self._details.append(_details(text))
        if len(words) < FEWEST_WORDS:
            self._headings.append(0)
            self._sketches += bytes(4 * HASHES)
            return
        title = title or text.strip().partition("\n")[0]
        title_words = sorted(_WORD.findall(_GENDER_MARK.sub("", title.casefold())))
        place_words = _WORD.findall(place.casefold())
        self._headings.append(1 << 63 | _hash(" ".join(title_words)) << 31 ^ _hash(" ".join(place_words)))
        self._sketches += _sketch(words).tobytes()

    def vacancies(self) -> NDArray[np.int32]:
        """A number for each ad, which the postings of one vacancy share."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        headings = np.frombuffer(self._headings, dtype=np.uint64)
        sketches = np.frombuffer(self._sketches, dtype=np.uint32).reshape(-1, HASHES)
        pairs = [_alike(headings, sketches, band) for band in range(0, HASHES, BAND)]
        ads, earlier = np.unique(np.concatenate(pairs, axis=1), axis=1)
        agree = [
            not _conflict(self._details[one], self._details[other]) for one, other in zip(ads, earlier, strict=True)
        ]
        ads, earlier = ads[np.flatnonzero(agree)], earlier[np.flatnonzero(agree)]
        graph = coo_array((np.ones(len(ads), dtype=bool), (ads, earlier)), shape=(len(headings),) * 2)
        numbers: NDArray[np.int32] = connected_components(graph, directed=False)[1]
        return numbers


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


def _details(text: str) -> bytes:
    """Each name and figure in four bytes: three for the words before it, and one for itself."""
    details = array("I")
    for match in islice(_DETAIL.finditer(text), MOST_DETAILS):
        before = _WORD.findall(text[max(0, match.start() - 60) : match.start()].casefold())[-2:]
        value = "".join(_WORD.findall(match[0].casefold()))
        details.append(_hash(" ".join(before)) & ~0xFF | _hash(value) & 0xFF)
    return details.tobytes()


def _conflict(one: bytes, other: bytes) -> bool:
    if one == other:
        return False
    first, second = set(array("I", one)), set(array("I", other))
    return not {detail >> 8 for detail in first - second}.isdisjoint(detail >> 8 for detail in second - first)


def _sketch(words: list[str]) -> NDArray[np.uint32]:
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, words)), dtype=np.uint32, count=len(words))
    trigrams = hashes[:-2] * _MULTIPLIERS[0] + hashes[1:-1] * _MULTIPLIERS[1] + hashes[2:]
    return np.asarray(np.outer(_MULTIPLIERS, trigrams).min(axis=1), dtype=np.uint32)


def _alike(headings: NDArray[np.uint64], sketches: NDArray[np.uint32], band: int) -> NDArray[np.intp]:
    """Pairs of an ad and the first that agrees with it on one band of hashes, and on enough of the others."""
    keys = headings.copy()
    for column in range(band, band + BAND):
        keys = keys * _MIX + sketches[:, column]
    _, firsts, buckets = np.unique(keys, return_index=True, return_inverse=True)
    earlier = firsts[buckets]
    ads = np.flatnonzero((earlier != np.arange(len(keys))) & (headings != 0) & (headings == headings[earlier]))
    agreeing = np.zeros(len(ads))
    for column in range(HASHES):
        agreeing += sketches[ads, column] == sketches[earlier[ads], column]
    ads = ads[agreeing >= SIMILARITY * HASHES]
    return np.stack([ads, earlier[ads]])
