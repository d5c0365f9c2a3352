"""Parquet files, read and written a batch at a time."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from joblingua.errors import InputError
from joblingua.files.cells import Record
from joblingua.files.columns import Columns
from joblingua.files.source import Source

if TYPE_CHECKING:
    import pyarrow

BATCH_ROWS = 4096

Batch = dict[str, list[Any]]


def parquet_rows(path: Path) -> Iterator[dict[str, Any]]:
    import pyarrow.parquet

    # With a buffer, and without reading ahead, neither the file nor a row group has to fit in memory.
    with pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
            yield from batch.to_pylist()


def read_parquet(source: Source, columns: Columns) -> Iterator[Record]:
    import pyarrow
    import pyarrow.parquet

    try:
        source.path.stat()  # Its message for a missing file is the plainer one.
        columns.check_header(pyarrow.parquet.read_schema(source.path).names)
        for number, row in enumerate(parquet_rows(source.path), 1):
            yield f"{source.name}, row {number}", row
    except pyarrow.ArrowException as error:
        raise InputError(f"{source} is not a readable Parquet file: {error}") from error


def write_parquet(
    path: Path, rows: Iterable[Mapping[str, Any]], columns: Sequence[str], schema: "pyarrow.Schema | None" = None
) -> None:
    """Without a `schema`, the batches wait on disk until all are seen: early ones may hold only nulls or `[]`."""
    import pyarrow

    batches = _batches(iter(rows), columns)
    if schema is not None:
        return _write_batches(path, batches, schema)
    schema = pyarrow.schema([(column, pyarrow.null()) for column in columns])
    count = 0
    with tempfile.TemporaryFile(dir=path.parent) as waiting:
        last: list[Batch] = []
        for batch in batches:
            schema = pyarrow.unify_schemas([schema, pyarrow.table(batch).schema], promote_options="permissive")
            if last:
                pickle.dump(last.pop(), waiting)
                count += 1
            last.append(batch)
        waiting.seek(0)
        _write_batches(path, chain((pickle.load(waiting) for _ in range(count)), last), schema)


def _batches(rows: Iterator[Mapping[str, Any]], columns: Sequence[str]) -> Iterator[Batch]:
    while batch := list(islice(rows, 4 * BATCH_ROWS)):
        yield {column: [row.get(column) for row in batch] for column in columns}


def _write_batches(path: Path, batches: Iterable[Batch], schema: "pyarrow.Schema") -> None:
    import pyarrow
    import pyarrow.parquet

    with pyarrow.parquet.ParquetWriter(path, schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_table(pyarrow.table(batch, schema=schema))
