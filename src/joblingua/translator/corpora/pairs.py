"""Parallel segments, and their stored form."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

PAIRS = "pairs.parquet"
BATCH_PAIRS = 20_000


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
    source_language: str


def write_pairs(folder: Path, pairs: Iterable[Pair]) -> None:
    import pyarrow
    import pyarrow.parquet

    types = {str: pyarrow.string(), int: pyarrow.int64()}
    schema = pyarrow.schema({name: types[kind] for name, kind in Pair.__annotations__.items()})
    waiting = iter(pairs)
    with pyarrow.parquet.ParquetWriter(folder / PAIRS, schema, compression="zstd") as file:
        while batch := list(islice(waiting, BATCH_PAIRS)):
            file.write_batch(pyarrow.record_batch(list(zip(*batch, strict=True)), schema=schema))


@dataclass(frozen=True)
class StoredPairs:
    """The pairs of one split, read from disk on each pass. A corpus that the data set lacks has none."""

    folder: Path
    split: str = "train"

    def __iter__(self) -> Iterator[Pair]:
        import pyarrow.parquet

        if not (self.folder / PAIRS).exists():
            return
        with pyarrow.parquet.ParquetFile(self.folder / PAIRS, pre_buffer=False) as file:
            for group in range(file.num_row_groups):
                rows = map(Pair._make, zip(*file.read_row_group(group).to_pydict().values(), strict=True))
                yield from (pair for pair in rows if pair.split == self.split)

    def __len__(self) -> int:
        return self._count

    @cached_property
    def _count(self) -> int:
        return sum(1 for _ in iter(self))


Pairs = StoredPairs | list[Pair]


def read_pairs(folder: Path, split: str = "train") -> list[Pair]:
    """The pairs of one split, in memory."""
    return list(iter(StoredPairs(folder, split)))
