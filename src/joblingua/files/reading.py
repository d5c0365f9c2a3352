"""Read a table, in whichever format its extension names, as rows of text cells."""

import csv
import difflib
import json
import logging
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from joblingua.errors import InputError

log = logging.getLogger(__name__)

HEADER_SEARCH_ROWS = 20
MAX_CELL_CHARACTERS = 1_000_000
SEPARATORS = ",;\t|"

Record = tuple[int, Mapping[str, Any]]


@dataclass(frozen=True)
class Row:
    """One record. Cells are stripped text under normalised column names; an empty or absent cell reads as ''."""

    number: int
    """Counts records from 1, whatever stands above or between them: the default `id`."""
    place: str
    """Where a person finds it, such as `vacancies.csv, row 14`."""
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def column_name(header: object) -> str:
    """`Min Salary` and `min-salary` both name `min_salary`."""
    return re.sub(r"[\s_-]+", "_", _cell_text(header).casefold())


def read_rows(path: Path, known: Collection[str], required: Collection[str] = ()) -> Iterator[Row]:
    """Yield the rows that are not empty. The `known` columns locate the header and the separator."""
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise InputError(f"{path}: the extension names no table format. Use one of {', '.join(TABLE_SUFFIXES)}.")
    columns: set[str] = set()
    number = 0
    try:
        for position, record in reader(path, known):
            place = f"{path.name}, row {position}"
            cells = _cells(record, place)
            _warn_of_near_misses(path, cells.keys() - columns, known)
            columns.update(cells)
            if any(cells.values()):
                # JSON records may each leave out keys, so they are judged together, at the end.
                if number == 0 and reader is not _read_json_lines and reader is not _read_json:
                    _require(path, columns, known, required)
                number += 1
                yield Row(number, place, cells)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8).") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
    if number:
        _require(path, columns, known, required)


def read_lines(path: Path) -> list[str]:
    """The lines of a plain text file that are not empty."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            return [line.strip() for line in file if line.strip()]
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def _cells(record: Mapping[str, Any], place: str) -> dict[str, str]:
    cells = {column_name(header): _cell_text(value) for header, value in record.items()}
    if len(cells) < len(record):
        raise InputError(f"{place}: two columns have the same name. Rename or remove one.")
    return cells


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        # Spreadsheets hold 2450 as 2450.0, and a computed 14.3 as 14.299999999999999.
        return f"{value:.15g}"
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _require(path: Path, columns: Collection[str], known: Collection[str], required: Collection[str]) -> None:
    found = ", ".join(sorted(columns))
    if missing := [column for column in required if column not in columns]:
        raise InputError(f"{path} has no column {' and no column '.join(missing)}. Its columns are: {found}.")
    if not any(column in known for column in columns):
        raise InputError(f"{path} has none of the columns {', '.join(known)}. Its columns are: {found}.")


def _warn_of_near_misses(path: Path, columns: Iterable[str], known: Collection[str]) -> None:
    for column in sorted(columns):
        if column not in known and (close := difflib.get_close_matches(column, known, n=1, cutoff=0.8)):
            log.warning("%s: the column %s is not used. Did you mean %s?", path.name, column, close[0])


def _header_score(cells: Sequence[Any], known: Collection[str]) -> int:
    return sum(column_name(cell) in known for cell in cells)


def _under_header(path: Path, grid: Iterator[Sequence[Any]], known: Collection[str]) -> Iterator[Record]:
    top = list(islice(grid, HEADER_SEARCH_ROWS))
    filled = [index for index, cells in enumerate(top) if any(map(_cell_text, cells))]
    if not filled:
        raise InputError(f"{path} is empty. It needs a header row.")
    start = max(filled, key=lambda index: _header_score(top[index], known))
    header = [column_name(cell) for cell in top[start]]
    _require(path, [name for name in header if name], known, ())
    if repeated := sorted({name for name in header if name and header.count(name) > 1}):
        raise InputError(f"{path}: the column {repeated[0]} stands twice in the header. Rename or remove one.")
    for position, cells in enumerate(chain(top[start + 1 :], grid), start + 2):
        if any(map(_cell_text, cells[len(header) :])):
            raise InputError(
                f"{path.name}, row {position}: it has more cells than the header. "
                "Put quotes around any cell that holds the separator."
            )
        yield position, {name: cells[i] if i < len(cells) else "" for i, name in enumerate(header) if name}


def _read_delimited(path: Path, known: Collection[str]) -> Iterator[Record]:
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    with path.open(encoding="utf-8-sig", newline="") as file:
        top = list(islice(file, HEADER_SEARCH_ROWS))

        def best_header(separator: str) -> int:
            lines = ([cell.strip().strip('"') for cell in line.split(separator)] for line in top)
            return max((_header_score(cells, known) for cells in lines), default=0)

        usual = "\t" if path.suffix.lower() == ".tsv" else ","
        separator = max(usual + SEPARATORS, key=best_header)
        reader = csv.reader(chain(top, file), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield from _under_header(path, reader, known)
        except csv.Error as error:
            raise InputError(
                f"{path.name}, line {reader.line_num}: {error}. A cell that starts with a quote must end with one, "
                f"with any quote inside it doubled, and holds at most {MAX_CELL_CHARACTERS:,} characters."
            ) from error


def _read_workbook(path: Path, known: Collection[str]) -> Iterator[Record]:
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        try:
            sheet = max(workbook.worksheets, key=lambda sheet: _sheet_score(sheet, known))
            yield from _under_header(path, (list(map(_shown_value, row)) for row in sheet.iter_rows()), known)
        finally:
            workbook.close()
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path} is not a readable Excel workbook: {error}.") from error


def _sheet_score(sheet: Any, known: Collection[str]) -> int:
    sheet.reset_dimensions()  # Some exporters state a size that cuts rows off.
    top = islice(sheet.iter_rows(values_only=True), HEADER_SEARCH_ROWS)
    return max((_header_score(cells, known) for cells in top), default=0)


def _shown_value(cell: Any) -> Any:
    if isinstance(cell.value, int | float) and (cell.number_format or "").endswith("%"):
        return f"{cell.value * 100:.12g}%"
    return cell.value


def _read_parquet(path: Path, known: Collection[str]) -> Iterator[Record]:
    import pyarrow
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            yield from enumerate(chain.from_iterable(batch.to_pylist() for batch in file.iter_batches(4096)), 1)
    except pyarrow.ArrowException as error:
        raise InputError(f"{path} is not a readable Parquet file: {error}") from error


def _parse_json(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not valid JSON: {error}.") from error


def _as_record(value: Any, path: Path, position: int) -> Record:
    if not isinstance(value, dict):
        raise InputError(f'{path.name}, row {position}: expected an object such as {{"id": "1"}}.')
    return position, value


def _read_json_lines(path: Path, known: Collection[str]) -> Iterator[Record]:
    with path.open(encoding="utf-8-sig") as file:
        for position, line in enumerate(file, 1):
            if line.strip():
                yield _as_record(_parse_json(line, f"{path.name}, row {position}"), path, position)


def _read_json(path: Path, known: Collection[str]) -> Iterator[Record]:
    value = _parse_json(path.read_text(encoding="utf-8-sig"), str(path))
    for position, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield _as_record(item, path, position)


_READERS: dict[str, Callable[[Path, Collection[str]], Iterator[Record]]] = {
    ".csv": _read_delimited,
    ".tsv": _read_delimited,
    ".xlsx": _read_workbook,
    ".json": _read_json,
    ".jsonl": _read_json_lines,
    ".parquet": _read_parquet,
}
TABLE_SUFFIXES = tuple(_READERS)
