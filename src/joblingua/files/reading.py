"""Read a table, in whichever format its extension names, as rows of text cells."""

import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.cells import Record, cell_text
from joblingua.files.cells import column_name as column_name
from joblingua.files.columns import Columns
from joblingua.files.grids import read_delimited, read_plain_tsv
from joblingua.files.json_records import read_json, read_json_lines
from joblingua.files.pages import read_page
from joblingua.files.parallel import ESCO_NAME, read_esco, read_moses, read_moses_zip, read_tmx
from joblingua.files.parquet import read_parquet
from joblingua.files.presets import load_preset
from joblingua.files.source import Readable, Source, bounded_lines
from joblingua.files.workbooks import read_workbook
from joblingua.files.xml_records import read_xml

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".parquet")
"""The formats that are written as well as read."""

LOOK_AHEAD = 50
"""The records by which a file is recognised."""

_READERS: dict[str, Callable[[Source, Columns], Iterator[Record]]] = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "plain-tsv": read_plain_tsv,
    "xlsx": read_workbook,
    "json": read_json,
    "jsonl": read_json_lines,
    "parquet": read_parquet,
    "xml": read_xml,
    "html": read_page,
    "tmx": read_tmx,
    "moses": read_moses,
    "zip": read_moses_zip,
    "esco": read_esco,
    "esco-descriptions": read_esco,
}
FORMATS = tuple(_READERS)
EXTENSIONS = {f".{name}": name for name in ("csv", "tsv", "xlsx", "json", "jsonl", "parquet", "xml", "tmx", "zip")} | {
    ".htm": "html",
    ".html": "html",
    ".jsonld": "json",
    ".ndjson": "jsonl",
    ".txt": "tsv",
    ".xlsm": "xlsx",
}
_FIRST_BYTES = {b"PK\x03\x04": "xlsx", b"PAR1": "parquet", b"{": "json", b"[": "json", b"<": "xml"}
_PAGE_STARTS = (b"<!doctype html", b"<html")
_NESTED = ("json", "jsonl", "xml", "xlsx")


@dataclass(frozen=True)
class Row:
    """One record. Cells are stripped text under normalised column names; an empty or absent cell reads as ''."""

    number: int
    """Counts records from 1, whatever stands above or between them: the default `id`."""
    place: str
    """Where a person finds it, such as `vacancies.csv, row 14`."""
    cells: Mapping[str, str]
    defaulted: tuple[str, ...] = ()
    """The columns that hold a default, which gives way to whatever another of the row's cells says."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def id(self) -> str:
        return self["id"] or str(self.number)


def read_rows(file: Readable, known: Collection[str], required: Collection[str] = ()) -> Iterator[Row]:
    """Yield the rows of a path or `Source` that are not empty. The `known` columns locate the header."""
    source = Source.of(file)
    number = 0
    with _named_errors(source), _on_disk(source) as source:
        columns = Columns(source, known, required, looks_ahead=True)
        for place, record in _begun(_records(source, columns), columns):
            cells, defaults = columns.cells_and_defaults(record, place)
            if any(cells.values()) or source.rows is not None:
                number += 1
                yield Row(number, place, cells | defaults, tuple(defaults))
    if number:
        columns.check_found()


def _begun(records: Iterator[Record], columns: Columns) -> Iterator[Record]:
    """The records, once `columns` has seen the first of them. A fault among those is raised in its turn."""
    first: list[Record] = []
    fault = None
    try:
        first.extend(islice(records, LOOK_AHEAD))
    except InputError as error:
        if not first:
            raise
        fault = error
    columns.begin([record for _, record in first], is_whole=fault is None and len(first) < LOOK_AHEAD)
    yield from first
    if fault:
        raise fault
    yield from records


def _records(source: Source, columns: Columns) -> Iterator[Record]:
    if source.rows is not None:
        return _given_records(source)
    if source.preset:
        preset = load_preset(source.preset)
        source = replace(source, format=source.format or preset.format, encoding=source.encoding or preset.encoding)
    return _file_records(source, columns)


def _file_records(source: Source, columns: Columns) -> Iterator[Record]:
    name = format_of(source, columns.languages)
    if source.records and name not in _NESTED:
        raise InputError(f"{source} is read as {name}, in which --records has nothing to select. Leave it out.")
    if name in ("xlsx", "parquet", "xml", "tmx", "zip") and source.path.is_file() and not source.path.stat().st_size:
        raise InputError(f"{source} is empty. Export or download it again.")
    return _READERS[name](replace(source, format=name), columns)


def _given_records(source: Source) -> Iterator[Record]:
    for number, record in enumerate(source.rows or (), 1):
        yield f"{source.name}, row {number}", record


def read_lines(file: Readable) -> list[str]:
    """The lines of a plain text file that are not empty."""
    source = Source.of(file)
    empty = {"", *(word.casefold() for word in source.empty)}
    with _named_errors(source), _on_disk(source) as source, source.open_text() as text:
        lines = list(map(cell_text, bounded_lines(text, source.name)))
    if any("\0" in line for line in lines):
        raise source.undecodable()
    return [line for line in lines if line.casefold() not in empty]


def format_of(source: Source, languages: Collection[str] = ()) -> str:
    """The format that `source` states, or that its name shows. Parallel text is looked for in `languages` only."""
    if source.format is not None:
        if source.format not in _READERS:
            raise InputError(f"{source}: --format {source.format} is not known. Use one of {', '.join(FORMATS)}.")
        return source.format
    suffix = source.unpacked.suffix.lower()
    if languages and ESCO_NAME.fullmatch(source.path.name) and not source.mapping:
        return "esco"
    if suffix[1:] in languages:
        return "moses"
    if suffix not in EXTENSIONS:
        raise InputError(
            f"{source}: the extension names no table format. Use one of {', '.join(EXTENSIONS)}, "
            "or name the format with --format."
        )
    return EXTENSIONS[suffix]


@contextmanager
def _on_disk(source: Source) -> Iterator[Source]:
    """A pipe as a file, since a workbook and Parquet are read from their end, and text is first sampled."""
    if not (source.is_stdin or source.path.is_fifo()):
        yield source
        return
    if source.is_stdin and sys.stdin is None:
        raise InputError("Standard input is closed. Pipe a table into the command, or name a file.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        with (
            path.open("w+b") as copy,
            nullcontext(sys.stdin.buffer) if source.is_stdin else source.path.open("rb") as pipe,
        ):
            shutil.copyfileobj(pipe, copy)
            copy.seek(0)
            start = copy.read(4096).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
        shown = next((name for first, name in _FIRST_BYTES.items() if start.startswith(first)), "csv")
        shown = "html" if start.lower().startswith(_PAGE_STARTS) else shown
        yield replace(source, path=path, format=source.format or shown, label=str(source))


@contextmanager
def _named_errors(source: Source) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise source.undecodable() from error
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror or error}.") from error
    except (EOFError, zlib.error) as error:
        raise InputError(f"{source} is damaged or cut short: {error}. Download or export it again.") from error
