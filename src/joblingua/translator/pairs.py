"""Parallel segments, and their stored form."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from joblingua.files.writing import write_rows

PAIRS = "pairs.parquet"


class Pair(NamedTuple):
    """A masked German segment and its counterpart in `language`."""

    language: str
    german: str
    foreign: str
    split: str = "train"
    document: int = 0
    position: int = 0
    """Pairs of one language and document with consecutive positions follow one another in the text."""


class Example(NamedTuple):
    """A pair as a model is trained on it, in one direction."""

    source: str
    target: str
    target_language: str


def write_pairs(folder: Path, pairs: Iterable[Pair]) -> None:
    write_rows(folder / PAIRS, (pair._asdict() for pair in pairs), Pair._fields)


def read_pairs(folder: Path, split: str = "train") -> list[Pair]:
    """The pairs of one split; none for a corpus that the data set lacks."""
    import pandas as pd

    if not (folder / PAIRS).exists():
        return []
    table = pd.read_parquet(folder / PAIRS)
    return [Pair(*row) for row in table[table["split"] == split].itertuples(index=False)]
