"""Read back the tables that the ingest stage wrote."""

from pathlib import Path

from joblingua.pipeline.stage import is_skipped


def read_ingested(folder: Path) -> list[dict[str, str]]:
    """The rows of one table, every cell as text. A table that the data set lacks has none."""
    import pyarrow.parquet

    if is_skipped(folder):
        return []
    return list(pyarrow.parquet.read_table(folder / "rows.parquet").to_pylist())
