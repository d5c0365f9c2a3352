"""How a preset gets one column's text out of a record."""

import ast
import html
import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from joblingua.files.cells import bare_name, follow, is_plain, texts

KEYS = ("path", "first", "join", "separator", "match", "unless")
MAX_LITERAL_CHARACTERS = 20_000


@dataclass(frozen=True)
class Field:
    """One of `path`, `first` and `join` says where the text is. docs/presets.md describes the keys."""

    path: str = ""
    first: tuple["Field", ...] = ()
    join: tuple["Field", ...] = ()
    separator: str | None = None
    match: tuple[tuple[str, str], ...] = ()
    unless: "Field | None" = None

    @classmethod
    def of(cls, entry: Any) -> "Field":
        """From a preset's TOML. A `ValueError` says what is wrong with it."""
        if isinstance(entry, str) and entry.strip():
            return cls(entry)
        if isinstance(entry, list) and entry:
            return cls(join=tuple(map(cls.of, entry)))
        if not isinstance(entry, dict) or len(entry.keys() & {"path", "first", "join"}) != 1:
            raise ValueError("needs a path in quotes, a list of paths, or a table with one of path, first and join")
        if unknown := entry.keys() - set(KEYS):
            raise ValueError(f"has the key {min(unknown)}, which is not one of {', '.join(KEYS)}")
        kinds = {"path": str, "first": list, "join": list, "separator": str, "match": dict}
        if wrong := [key for key, kind in kinds.items() if not isinstance(entry.get(key, kind()), kind)]:
            raise ValueError(f"has a {wrong[0]} of the wrong type")
        return cls(
            entry.get("path", ""),
            tuple(map(cls.of, entry.get("first", ()))),
            tuple(map(cls.of, entry.get("join", ()))),
            entry.get("separator"),
            tuple((pattern, str(text)) for pattern, text in entry.get("match", {}).items()),
            cls.of(entry["unless"]) if "unless" in entry else None,
        )

    def parts(self) -> Iterator["Field"]:
        """Itself, and all that it is made of."""
        yield self
        for part in (*self.first, *self.join, *([self.unless] if self.unless else [])):
            yield from part.parts()

    def text(self, record: Mapping[str, Any], empty: Collection[str], is_prose: bool) -> str:
        separator = ("\n" if is_prose else ", ") if self.separator is None else self.separator
        return separator.join(dict.fromkeys(self._texts(record, empty, is_prose)))

    def source(self, record: Mapping[str, Any], empty: Collection[str]) -> str | None:
        """The path that gives this record its text."""
        if not self._texts(record, empty, False):
            return None
        return self.path or next(filter(None, (part.source(record, empty) for part in self.first + self.join)))

    def _texts(self, record: Mapping[str, Any], empty: Collection[str], is_prose: bool) -> list[str]:
        if self.path:
            # An object, such as a `baseSalary` with its parts, is no value of its own.
            values = [value for value in follow(record, self.path) if is_prose or is_plain(value)]
            found = [text if is_prose else _unescaped(text) for text in texts(values) if text.casefold() not in empty]
        elif self.first:
            found = next(filter(None, (part._texts(record, empty, is_prose) for part in self.first)), [])
        else:
            found = [text for part in self.join for text in part._texts(record, empty, is_prose)]
            if found and self.match:  # Its patterns compare the parts.
                found = [(", " if self.separator is None else self.separator).join(found)]
        if found and self.unless and self.unless._texts(record, empty, False):
            return []
        return list(filter(None, map(self._matched, found)))

    def _matched(self, text: str) -> str:
        for pattern, result in self.match:
            if found := re.search(pattern, text, re.IGNORECASE | re.DOTALL):
                return found.expand(result)
        return text


def _unescaped(text: str) -> str:
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text) if "&" in text else text


@lru_cache(maxsize=4096)
def first_step(path: str) -> str:
    return bare_name(re.split("[./]", path, maxsplit=1)[0])


def nested(record: Mapping[str, Any], roots: Collection[str]) -> Mapping[str, Any]:
    """What a flat table holds of the fields `roots`, so that the paths of the nested export lead there too.

    Tools flatten a list as `jobType/0` or `jobType.0`, or put it in one cell as Python prints it.
    """
    found = dict(record)
    gathered: dict[str, list[Any]] = {}
    for header, value in record.items():
        if first_step(header) not in roots:
            continue
        if isinstance(value, str) and value[:2] in ("['", "{'", "[{", '["', '{"', "[]", "{}"):
            found[header] = value = _literal(value)
        steps = re.split("[./]", header)
        if "/" in header or any(map(str.isdecimal, steps)):
            gathered.setdefault(".".join(step for step in steps if not step.isdecimal()), []).append(value)
    return found | {path: [found.get(path), *values] for path, values in gathered.items()}


def _literal(text: str) -> Any:
    for parse in (json.loads, ast.literal_eval) if len(text) <= MAX_LITERAL_CHARACTERS else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return json.loads(json.dumps(parse(text)))  # Which leaves lists, objects and plain values only.
    return text
