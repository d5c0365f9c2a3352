"""What the functions take: a table in any form, and the options that say how to read it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from joblingua.errors import InputError
from joblingua.files.source import Readable, Source
from joblingua.pipeline.project_sources import project_sources

if TYPE_CHECKING:
    import pandas

Table: TypeAlias = "Readable | pandas.DataFrame | Iterable[Mapping[str, Any]]"


class Options(TypedDict, total=False):
    """The options that every reading command has."""

    map: Mapping[str, str | Sequence[str]]
    default: Mapping[str, object]
    empty: str | Sequence[str]
    records: str
    encoding: str
    format: str
    preset: str | PathLike[str]
    keep: str | Sequence[str]


def several(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def source_of(table: Table, options: Options) -> Source:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    source = Source.of(table) if isinstance(table, Source | str | PathLike) else _in_memory(table)
    mapping = [(column, path) for column, paths in options.get("map", {}).items() for path in several(paths)]
    defaults = [(column, str(value)) for column, value in options.get("default", {}).items()]
    return replace(
        source,
        format=options.get("format", source.format),
        encoding=options.get("encoding", source.encoding),
        records=options.get("records", source.records),
        mapping=(*source.mapping, *mapping),
        defaults=(*source.defaults, *defaults),
        empty=(*source.empty, *several(options.get("empty", ()))),
        preset=fspath(options["preset"]) if options.get("preset") else source.preset,
        suggested=source.suggested or project_sources(source.path),
    )


def _in_memory(table: Any) -> Source:
    import pandas

    if isinstance(table, pandas.DataFrame):
        return Source(Path(), label="DataFrame", rows=_frame_rows(table))
    if isinstance(table, Mapping | bytes) or not isinstance(table, Iterable):
        raise InputError(f"Expected a path, a DataFrame or a list of dicts, and got a {type(table).__name__}.")
    return Source(Path(), label="input", rows=_dict_rows(table))


def _frame_rows(frame: "pandas.DataFrame") -> Iterator[dict[str, Any]]:
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"DataFrame: the column {twice} stands twice. Rename or remove one.")
    names = [str(name) for name in frame.columns]
    # Column by column, since a row of its own would turn whole numbers beside a fraction into floats.
    columns = [frame[name].array for name in frame.columns]
    for position in range(len(frame)):
        yield {name: _cell(column[position]) for name, column in zip(names, columns, strict=True)}


def _dict_rows(items: Iterable[Any]) -> Iterator[dict[str, Any]]:
    for number, item in enumerate(items, 1):
        if not isinstance(item, Mapping):
            raise InputError(f"input, row {number}: expected a dict, and got a {type(item).__name__}.")
        yield {str(name): _cell(value) for name, value in item.items()}


def _cell(value: Any) -> Any:
    """The plain Python value that a file would have held."""
    import numpy
    import pandas

    if value is pandas.NA or value is pandas.NaT:
        return None
    if isinstance(value, numpy.floating):
        return float(str(value))  # A float32 14.3 is not 14.300000190734863.
    if isinstance(value, numpy.generic | numpy.ndarray):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value
