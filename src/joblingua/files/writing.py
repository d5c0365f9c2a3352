"""Write rows in whichever format the file's extension names. Text stays text in a spreadsheet."""

import csv
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from joblingua.errors import InputError
from joblingua.files.atomic import new_file

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
MAX_WORKBOOK_CELL = 32_767

Records = Iterable[Mapping[str, Any]]


def write_rows(path: Path, rows: Records, columns: Sequence[str]) -> None:
    """Write `columns` of each row. The file appears whole or not at all."""
    writer = _WRITERS.get(path.suffix.lower())
    if writer is None:
        raise InputError(f"{path}: the extension names no table format. Use one of {', '.join(_WRITERS)}.")
    with new_file(path) as draft:
        writer(draft, ({column: row.get(column) for column in columns} for row in rows), columns)


def to_json(value: Any) -> str:
    """One line of JSON, with letters as they are and decimals as strings."""
    return json.dumps(value, ensure_ascii=False, default=str)


def _flat(value: Any) -> Any:
    return to_json(value) if isinstance(value, list | dict) else value


def _csv_cell(value: Any) -> Any:
    value = to_json(value) if isinstance(value, bool) else _flat(value)
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _write_delimited(path: Path, rows: Records, columns: Sequence[str], separator: str) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(map(_csv_cell, columns))
        writer.writerows(map(_csv_cell, row.values()) for row in rows)


def _write_workbook(path: Path, rows: Records, columns: Sequence[str]) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for number, values in enumerate([list(columns), *(list(row.values()) for row in rows)], 1):
        for column, value in enumerate(map(_flat, values), 1):
            if not isinstance(value, str):
                sheet.cell(number, column, value)
            elif len(value) > MAX_WORKBOOK_CELL or ILLEGAL_CHARACTERS_RE.search(value):
                raise InputError(
                    f"{path.name}, row {number}: {columns[column - 1]} is too long for Excel or holds a control "
                    "character. Write to .jsonl or .csv instead."
                )
            else:
                sheet.cell(number, column, value).data_type = "s"
    workbook.save(path)


def _write_json_lines(path: Path, rows: Records, columns: Sequence[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(to_json(row) + "\n" for row in rows)


def _write_json(path: Path, rows: Records, columns: Sequence[str]) -> None:
    path.write_text("[\n" + ",\n".join(map(to_json, rows)) + "\n]\n", encoding="utf-8")


def _write_parquet(path: Path, rows: Records, columns: Sequence[str]) -> None:
    import pyarrow
    import pyarrow.parquet

    records = list(rows)
    table = pyarrow.table({column: [row[column] for row in records] for column in columns})
    pyarrow.parquet.write_table(table, path, compression="zstd")


_WRITERS: dict[str, Callable[[Path, Records, Sequence[str]], None]] = {
    ".csv": partial(_write_delimited, separator=","),
    ".tsv": partial(_write_delimited, separator="\t"),
    ".xlsx": _write_workbook,
    ".json": _write_json,
    ".jsonl": _write_json_lines,
    ".parquet": _write_parquet,
}
