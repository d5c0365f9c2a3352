"""Read back the tables that the ingest stage wrote."""

from collections.abc import Iterator
from pathlib import Path

from joblingua.files.parquet import parquet_rows
from joblingua.files.reading import Row
from joblingua.pipeline.stage import is_skipped

ROWS = "rows.parquet"


def stream_ingested(folder: Path) -> Iterator[dict[str, str]]:
    """The rows of one table, every cell as text, a batch in memory. A table that the data set lacks has none."""
    if not is_skipped(folder):
        yield from parquet_rows(folder / ROWS)


def read_ingested(folder: Path) -> list[dict[str, str]]:
    """All of `stream_ingested` at once."""
    return list(stream_ingested(folder))


def ingested_rows(folder: Path) -> Iterator[Row]:
    """The same rows, each under its place in the user's own file."""
    for number, cells in enumerate(stream_ingested(folder), 1):
        yield Row(number, cells["origin"], cells, tuple(cells.get("defaulted", "").split()))
