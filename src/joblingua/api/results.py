"""A command's outcomes as rows, the same for a DataFrame and for the command line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from joblingua.api.inputs import Options, Table, several, source_of
from joblingua.errors import InputError
from joblingua.files.reading import RefusedRow, column_name

if TYPE_CHECKING:
    import pandas

ERROR = "error"

AsRecord = Callable[[Any], Mapping[str, Any]]
"""Gives the command's columns for an outcome that is no refusal."""


def kept_columns(names: Iterable[str], columns: Sequence[str]) -> tuple[str, ...]:
    """The input columns to copy beside the command's own `columns`."""
    keep = tuple(dict.fromkeys(name for name in map(column_name, names) if name != "id"))
    for name in keep:
        if name in columns:
            raise InputError(
                f"--keep {name}: the output has a column of that name already. Rename it in the input to keep it."
            )
    return keep


def refusal_record(refusal: RefusedRow) -> dict[str, Any]:
    return {"id": refusal.row["id"] or str(refusal.row.number), ERROR: str(refusal)}


def as_frame(
    table: Table, options: Options, process: Callable[..., Iterable[Any]], columns: Sequence[str], as_record: AsRecord
) -> "pandas.DataFrame":
    """One row for each of the table's, under its index. `process` is the command's streaming function."""
    import pandas

    columns = (*columns, ERROR)
    keep = kept_columns(several(options.get("keep", ())), columns)
    records = []
    for outcome in process(source_of(table, options), required=keep):
        record = refusal_record(outcome) if isinstance(outcome, RefusedRow) else as_record(outcome)
        records.append({name: record.get(name) for name in columns} | {name: outcome.row[name] for name in keep})
    index = table.index if isinstance(table, pandas.DataFrame) else None
    return pandas.DataFrame(records, columns=[*columns, *keep], index=index)
