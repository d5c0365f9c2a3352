"""Bring a data set's tables into one format: data/raw/<dataset> -> data/ingested/<table>."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.dataset import TABLES, find_tables, ingest_table
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import run_stage, skip, write_counts

INGESTED = Path("data/ingested")


def main() -> None:
    files = find_tables(param("dataset", str))
    for name in TABLES:
        if name not in files:
            skip(f"the data set has no {name} table", INGESTED / name)
            continue
        with new_folder(INGESTED / name) as draft:
            write_counts(draft, **{name: ingest_table(name, files[name], draft)})


if __name__ == "__main__":
    run_stage(main)
