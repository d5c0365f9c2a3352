"""A data set folder: find its tables, check their columns, and copy them into one format."""

from dataclasses import dataclass
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.reading import TABLE_SUFFIXES, read_lines, read_rows
from joblingua.files.writing import write_rows
from joblingua.tally import Tally
from joblingua.text.languages import LANGUAGES
from joblingua.writer.vacancy import VACANCY_COLUMNS

RAW = Path("data/raw")
ROWS = "rows.parquet"

PARALLEL_COLUMNS = (*LANGUAGES, "id", "split", "source")


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    required: tuple[str, ...]
    needs: tuple[str, ...] = ()
    """Tables without which this one is of no use."""


TABLES = {
    "benefits": Table(("section", *VACANCY_COLUMNS, "text"), ("section", "text")),
    "places": Table(("place",), ("place",)),
    "ads": Table(("id", "text", "title", "language", "field", "split", "source", "reference"), ("id", "text")),
    "generic": Table(PARALLEL_COLUMNS, ("de",), needs=("ads",)),
    "domain": Table(PARALLEL_COLUMNS, ("de",), needs=("ads", "generic")),
    "terms": Table(PARALLEL_COLUMNS, ("de",), needs=("ads", "generic")),
    "glossary": Table(PARALLEL_COLUMNS, ("de",)),
    "translations": Table(("id", "text", "title", "language"), ("id", "text"), needs=("ads",)),
}


def find_tables(dataset: str) -> dict[str, Path]:
    """The file of each table that the data set has."""
    folder = RAW / dataset
    if not folder.is_dir():
        present = ", ".join(sorted(path.name for path in RAW.glob("*") if path.is_dir())) or "none"
        raise InputError(f"params.yaml: dataset is {dataset!r}, but there is no folder {folder}. Data sets: {present}.")
    found: dict[str, Path] = {}
    for file in sorted(folder.iterdir()):
        name, suffix = file.stem.casefold(), file.suffix.lower()
        if name not in TABLES or suffix == ".dvc":
            continue
        if suffix not in TABLE_SUFFIXES and (name, suffix) != ("places", ".txt"):
            raise InputError(f"{file}: the extension names no table format. Use one of {', '.join(TABLE_SUFFIXES)}.")
        if name in found:
            raise InputError(f"{folder} holds both {found[name].name} and {file.name}. Keep one.")
        found[name] = file
    if not found.keys() & {"benefits", "ads"}:
        raise InputError(f"{folder} holds neither a benefits nor an ads table, such as benefits.csv or ads.jsonl.")
    for name, file in found.items():
        if missing := [needed for needed in TABLES[name].needs if needed not in found]:
            raise InputError(f"{folder} holds {file.name} but no {missing[0]} table, which the translator needs too.")
    return found


def ingest_table(name: str, file: Path, folder: Path) -> Tally:
    """Write a table's known columns as text to `folder`, with each row's place in its file under `origin`."""
    table = TABLES[name]
    if file.suffix.lower() == ".txt":
        rows = [{"place": line, "origin": file.name} for line in read_lines(file)]
    else:
        rows = [
            {"origin": row.place, **{column: row[column] for column in table.columns}}
            for row in read_rows(file, table.columns, table.required)
        ]
    if not rows:
        raise InputError(f"{file} has no rows. Fill it, or remove it from the data set.")
    write_rows(folder / ROWS, rows, (*table.columns, "origin"))
    return Tally(kept=len(rows))
