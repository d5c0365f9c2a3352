"""A command's outcomes as rows, the same for a DataFrame and for the command line."""

import logging
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from joblingua.api.inputs import ReadOptions, Table, source_of
from joblingua.api.messages import GroupedMessages
from joblingua.command import Command, Result
from joblingua.errors import RowError
from joblingua.files.cells import column_name
from joblingua.files.source import Source
from joblingua.options import picked, several

if TYPE_CHECKING:
    import pandas

ERROR = "error"
KEPT_PREFIX = "input_"


def kept_columns(names: str | Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    """The input columns to copy, under the names that they get beside the command's own `columns`."""
    kept = (name for name in map(column_name, several(names)) if name != "id")
    return {KEPT_PREFIX + name if name in columns else name: name for name in kept}


def refusal_record(refusal: RowError) -> dict[str, Any]:
    return {"id": refusal.row.id, ERROR: str(refusal)}


def with_logged_warnings(outcomes: Iterable[Result | RowError]) -> Iterator[Result | RowError]:
    with GroupedMessages(logging.WARNING) as messages:
        for outcome in outcomes:
            for warning in () if isinstance(outcome, RowError) else outcome.warnings:
                messages.add(outcome.row, warning.message)
            yield outcome


def record_columns(command: Command[Any], keep: str | Sequence[str] = ()) -> tuple[str, ...]:
    columns = (*command.columns, ERROR)
    return (*columns, *kept_columns(keep, columns))


def as_records(
    command: Command[Any], source: Any, keep: str | Sequence[str] = (), **how: Any
) -> Generator[dict[str, Any], None, None]:
    """A record with the `record_columns` for each row of `source`, refused or not. `how` goes to `command.file`."""
    columns = record_columns(command)
    kept = kept_columns(keep, columns)
    outcomes = command.file(source, tuple(kept.values()), **how)
    for outcome in with_logged_warnings(outcomes) if command.logs_warnings else outcomes:
        record = refusal_record(outcome) if isinstance(outcome, RowError) else outcome.record()
        yield {name: record.get(name) for name in columns} | {name: outcome.row[old] for name, old in kept.items()}


def as_frame(kind: type[Command[Any]], table: Table, options: Mapping[str, Any]) -> "pandas.DataFrame":
    """One row for each of the table's, under its index."""
    import pandas

    reading, keep = picked(ReadOptions, options), options.get("keep", ())
    command = kind(**{name: value for name, value in options.items() if name not in (*reading, "keep")})
    paths = _paths(table) if kind.takes_several_files else []
    source = [source_of(path, reading) for path in paths] or source_of(table, reading)
    records = list(as_records(command, source, keep))
    index = table.index if isinstance(table, pandas.DataFrame) else None
    return pandas.DataFrame(records, columns=list(record_columns(command, keep)), index=index)


def _paths(table: Any) -> list[Any]:
    is_paths = isinstance(table, list | tuple) and all(isinstance(one, str | PathLike | Source) for one in table)
    return list(table) if is_paths else []
