"""Find ads that were posted again, or on several boards: the same title and place, and nearly the same text."""

import re
import zlib
from array import array

import numpy as np
from numpy.typing import NDArray

from joblingua.text.markup import strip_markup

HASHES, BAND = 32, 4
SIMILARITY = 0.7
"""The least share of word trigrams that two texts have in common, as MinHash estimates it."""
FEWEST_WORDS = 10
"""A shorter text does not show that two ads with one title are one vacancy."""

_WORD = re.compile(r"[^\W_]+")
_GENDER_MARK = re.compile(r"\b[hfmwv] ?/ ?[hfmwv](?: ?/ ?[dx])?\b")
_MULTIPLIERS = np.array([zlib.crc32(bytes([seed])) | 1 for seed in range(HASHES)], dtype=np.uint32)
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Duplicates:
    """Takes ads one by one, and keeps 136 bytes of each."""

    def __init__(self) -> None:
        self._headings = array("Q")
        self._sketches = bytearray()

    def add(self, title: str, place: str, text: str) -> None:
        words = _WORD.findall((strip_markup(text) if "<" in text or "&" in text else text).casefold())
        if len(words) < FEWEST_WORDS:
            self._headings.append(0)
            self._sketches += bytes(4 * HASHES)
            return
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
        ads, earlier = np.concatenate(pairs, axis=1)
        graph = coo_array((np.ones(len(ads), dtype=bool), (ads, earlier)), shape=(len(headings),) * 2)
        numbers: NDArray[np.int32] = connected_components(graph, directed=False)[1]
        return numbers


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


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
