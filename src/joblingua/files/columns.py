"""From a file's own names to the columns that a command knows: mapping, defaults, and words for "empty"."""

import difflib
import logging
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from joblingua.errors import InputError
from joblingua.files import limits
from joblingua.files.cells import Converted, bare_name, cell_text, column_name, follow, texts
from joblingua.files.source import Source

log = logging.getLogger(__name__)

PROSE = ("text", "reference")
MAX_LISTED_COLUMNS = 40
MAX_REMEMBERED_HEADERS = 2000
# Too common to pass over in silence, and too loose to take without being told.
OTHER_NAMES = {"location": "place", "city": "place", "town": "place", "lang": "language", "locale": "language"}


class Columns:
    """One reading of a source: what is looked for in it, and what has been found so far."""

    def __init__(self, source: Source, known: Collection[str], required: Collection[str] = ()) -> None:
        self._source, self._known, self._required = source, known, required
        self._by_bare_name = {bare_name(column): column for column in (*required, *known)}
        self._paths: dict[str, list[str]] = {}
        for column, path in source.mapping:
            if not path.strip():
                raise InputError(f"{source}: --map gives no name for {column}. Add one, or remove the entry.")
            self._paths.setdefault(self._target("--map", column), []).append(path)
        self._defaults = {self._target("--default", column): value.strip() for column, value in source.defaults}
        self._empty = {_folded(word) for word in source.empty}
        paths = [path for _, path in source.mapping]
        self._mapped = {bare_name(part) for path in paths for part in _starts(path)}
        self._unseen_paths = dict.fromkeys(paths)
        self._used = {*self._by_bare_name.values()}
        self._names: dict[str, str] = {}
        self._found: set[str] = set()

    @property
    def languages(self) -> list[str]:
        """The known columns that are language codes, as those of parallel text are."""
        return [column for column in self._known if len(column) == 2 and column != "id"]

    def score(self, headers: Iterable[Any]) -> int:
        """How many of these would be used as headers."""
        names = {bare_name(header) for header in headers if isinstance(header, str) and len(header) < 200}
        return sum(name in self._by_bare_name or name in self._mapped for name in names)

    def check_header(self, headers: Collection[str]) -> None:
        """Refuse a table whose header shows that it is of no use, before any row is read."""
        names = [bare_name(header) for header in headers]
        for header, name in zip(headers, names, strict=True):
            if self.score([header]) and names.count(name) > 1:
                column = self._name(header)
                raise InputError(
                    f"{self._source}: the column {column} stands twice in the header. Rename or remove one."
                )
        self._notice(headers, warn=True)
        self._check([path for path in self._unseen_paths if not {*map(bare_name, _starts(path))} & {*names}])

    def check_found(self) -> None:
        """JSON and XML records may each leave out keys, so they are judged together, at the end."""
        self._check(list(self._unseen_paths))

    def _check(self, unseen_paths: list[str]) -> None:
        listed = [name[:40] for name in sorted(self._found)]
        found = ", ".join(listed[:MAX_LISTED_COLUMNS]) + ", …" * (len(listed) > MAX_LISTED_COLUMNS)
        present = {*self._found, *self._paths}
        if unseen_paths:
            raise InputError(
                f"{self._source} has no {unseen_paths[0]}, which --map names. Its columns are: {found}. "
                "Write a nested path with dots, and repeat --map to join fields."
            )
        missing = [column for column in self._required if column not in present and column not in self._defaults]
        if present.isdisjoint(self._known):
            raise InputError(
                f"{self._source} has none of the columns {', '.join(self._known)}. Its columns are: {found}. "
                f"Add a header row, or say which is which with --map {next(iter(missing), 'COLUMN')}=NAME."
            )
        if missing:
            raise InputError(
                f"{self._source} has no column {' and no column '.join(missing)}. Its columns are: {found}. "
                f"If one of them holds it, say --map {missing[0]}=NAME."
            )

    def cells(self, record: Mapping[str, Any], place: str) -> dict[str, str]:
        """The record's cells as text, mapped, and without the words for "empty"."""
        if not record.keys() <= self._names.keys():
            self._notice(record, warn=not isinstance(record, Converted))
        cells: dict[str, str] = {}
        for header, value in record.items():
            name = self._names.get(header) or self._name(header)
            if name in cells and name in self._used and not isinstance(record, Converted):
                raise InputError(f"{place}: two columns have the name {name}. Rename or remove one.")
            is_nested = isinstance(value, list | dict) and name in self._known
            cells[name] = self._joined(name, [[value]]) if is_nested else cell_text(value)
        for column, paths in self._paths.items():
            fields = [list(follow(record, path)) for path in paths]
            for path, values in zip(paths, fields, strict=True):
                if values:
                    self._unseen_paths.pop(path, None)
            cells[column] = self._joined(column, fields)
        for name, cell in cells.items():
            if len(cell) > limits.MAX_CELL_CHARACTERS:
                raise limits.too_long(place, name[:40], limits.MAX_CELL_CHARACTERS)
            if self._empty and _folded(cell) in self._empty:
                cells[name] = ""
        return cells

    def defaults_for(self, cells: Mapping[str, str]) -> dict[str, str]:
        return {column: value for column, value in self._defaults.items() if not cells.get(column)}

    def _joined(self, column: str, fields: list[list[Any]]) -> str:
        between_fields, between_items = ("\n", "\n") if column in (*PROSE, *self.languages) else (" ", ", ")
        items = ([text for text in texts(values) if _folded(text) not in self._empty] for values in fields)
        return between_fields.join(filter(None, map(between_items.join, items)))

    def _name(self, header: str) -> str:
        return self._by_bare_name.get(bare_name(header)) or column_name(header)

    def _target(self, flag: str, column: str) -> str:
        if name := self._by_bare_name.get(bare_name(column)):
            return name
        raise InputError(f"{self._source}: {flag} {column} names no column. Use one of {', '.join(self._known)}.")

    def _notice(self, headers: Iterable[str], warn: bool) -> None:
        new = {header: self._name(header) for header in headers if header not in self._names}
        if len(self._names) > MAX_REMEMBERED_HEADERS:  # Some feeds use values as keys.
            new = {header: name for header, name in new.items() if name in self._used}
        unused = {name for header, name in new.items() if not self.score([header])} - self._found
        self._names |= new
        self._found.update(new.values())
        for name in sorted(unused)[:MAX_REMEMBERED_HEADERS] if warn else ():
            if close := self._nearly(name[:100]):
                message = "%s: the column %s is not used. Did you mean %s? Then rename it, or say --map %s=%s."
                log.warning(message, self._source.name, name, close, close, name)

    def _nearly(self, name: str) -> str | None:
        if close := difflib.get_close_matches(name, self._known, n=1, cutoff=0.8):
            return close[0]
        words = set(filter(None, "".join(letter if letter.isalnum() else " " for letter in name).split()))
        lacking = [column for column in self._known if column not in self._found and column not in self._paths]
        if OTHER_NAMES.get(name) in lacking:
            return OTHER_NAMES[name]
        # `salary_min`, `Min salary (EUR)` and `job_title` hold a column's words, and `period` is one of them.
        holding = [column for column in lacking if column != "id" and words >= set(column.split("_"))]
        held = [column for column in lacking if column.endswith(f"_{name}")]
        misspelt = difflib.get_close_matches(name, lacking, n=1, cutoff=0.75)
        return max(holding, key=len) if holding else next(iter(held or misspelt), None)


def _starts(path: str) -> tuple[str, str]:
    """The headers that a path may begin with: all of it, or its first step."""
    return path, path.partition(".")[0]


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
