"""Lists and sets on disk, so that cleaning a corpus takes the same memory at any size."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any


class Spool:
    """JSON values that are appended once, and then read any number of times."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._writer = file.open("w", encoding="utf-8")

    def append(self, value: Any) -> None:
        self._writer.write(json.dumps(value) + "\n")

    def close(self) -> None:
        self._writer.close()

    def __iter__(self) -> Iterator[Any]:
        self.close()
        with self._file.open(encoding="utf-8") as lines:
            yield from map(json.loads, lines)


class SeenTexts:
    """A set of texts, each kept as a 128-bit hash."""

    def __init__(self, file: Path) -> None:
        self._database = sqlite3.connect(file)
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;"
            "CREATE TABLE seen (hash BLOB PRIMARY KEY) WITHOUT ROWID"
        )

    def __contains__(self, text: str) -> bool:
        return self._database.execute("SELECT 1 FROM seen WHERE hash = ?", [_hash(text)]).fetchone() is not None

    def add(self, text: str) -> None:
        self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", [_hash(text)])

    def close(self) -> None:
        self._database.close()


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()
