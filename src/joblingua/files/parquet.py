"""Parquet files, read and written a batch at a time."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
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
    import pyarrow.feather

    batches = _batches(iter(rows), columns)
    if schema is not None:
        return _write_batches(path, batches, schema)
    schema = pyarrow.schema([(column, pyarrow.null()) for column in columns])
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        waiting: list[Path] = []
        for batch in batches:
            table = pyarrow.table(batch)
            schema = pyarrow.unify_schemas([schema, table.schema], promote_options="permissive")
            waiting.append(Path(folder, str(len(waiting))))
            pyarrow.feather.write_feather(table, waiting[-1])
        _write_batches(path, (pyarrow.feather.read_table(file).to_pydict() for file in waiting), schema)


def _batches(rows: Iterator[Mapping[str, Any]], columns: Sequence[str]) -> Iterator[Batch]:
    while batch := list(islice(rows, 4 * BATCH_ROWS)):
        yield {column: [row.get(column) for row in batch] for column in columns}


def _write_batches(path: Path, batches: Iterable[Batch], schema: "pyarrow.Schema") -> None:
    import pyarrow
    import pyarrow.parquet

    with pyarrow.parquet.ParquetWriter(path, schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_table(pyarrow.table(batch, schema=schema))
