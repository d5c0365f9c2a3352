"""Finished batches of a long run, kept beside its output so that a run which was killed goes on where it stopped.

The file is JSON Lines: the run's settings, and then for each batch a hash of its rows and their results. A later run
reads the input again, and takes over results for as long as settings and hashes agree.
"""

import hashlib
import json
import logging
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from joblingua.errors import InputError
from joblingua.files.atomic import remove_drafts, unwritable
from joblingua.files.reading import Row

log = logging.getLogger(__name__)

FORMAT = 1
# An upgrade must not throw a half-finished run away. A release that changes the results' shape raises FORMAT instead.
UNCOMPARED = {"joblingua"}

Batch = Sequence[Row]
Work = Callable[[Iterable[Batch]], Iterable[list[Any]]]
"""Gives each batch's results in order, as values that JSON can hold. It may read ahead."""


class Journal:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.rows = 0
        """How many have their results in the file."""
        self.taken_over = 0
        """How many of those an earlier run finished."""

    def run(self, settings: Any, batches: Iterable[Batch], work: Work) -> Iterator[tuple[Batch, list[Any]]]:
        """Each batch with its results. `settings` is whatever decides them beside the rows."""
        waiting, header = iter(batches), _line({"format": FORMAT, "settings": settings})
        first = next(waiting, None)  # An unusable input must not cost an earlier run's work.
        waiting = chain([first] if first else [], waiting)
        self._file.seek(0)
        if not _same_run(self._file.readline(), header):
            self._cut(0)
            self._append(header)
        for batch in waiting:
            position = self._file.tell()
            results = self._stored(batch)
            if results is None:
                self._cut(position)
                waiting = chain([batch], waiting)
                break
            self.rows += len(batch)
            self.taken_over += len(batch)
            yield batch, results
        if self.rows:
            log.info("Going on after the %d rows that an earlier run finished.", self.rows)
        for batch, results in with_batches(waiting, work):
            self._append(_line({"rows": _digest(batch), "results": results}))
            self.rows += len(batch)
            yield batch, results

    def _stored(self, batch: Batch) -> list[Any] | None:
        line = self._file.readline()
        with suppress(ValueError, LookupError, TypeError):  # A kill can cut the last line short.
            entry = json.loads(line)
            if line.endswith(b"\n") and entry["rows"] == _digest(batch) and len(entry["results"]) == len(batch):
                return list(entry["results"])
        return None

    def _cut(self, position: int) -> None:
        self._file.seek(position)
        self._file.truncate()

    def _append(self, line: bytes) -> None:
        self._file.write(line)
        self._file.flush()
        os.fsync(self._file.fileno())


def with_batches(batches: Iterable[Batch], work: Work) -> Iterator[tuple[Batch, list[Any]]]:
    """Each batch with its results, and no record of them."""
    given: deque[Batch] = deque()

    def noted() -> Iterator[Batch]:
        for batch in batches:
            given.append(batch)
            yield batch

    return ((given.popleft(), results) for results in work(noted()))


@contextmanager
def journal_beside(output: Path) -> Iterator[Journal]:
    """The journal of the run that writes `output` within the block. It is removed once that has succeeded."""
    path = output.with_name(f".{output.name[:200]}.journal")
    lock = FileLock(path.with_suffix(".lock"), blocking=False)
    try:
        lock.acquire()
        file = path.open("a+b")
    except Timeout as error:
        raise InputError(f"Another run is writing {output}. Wait for it, or choose another name.") from error
    except OSError as error:
        raise unwritable(output, error) from error
    journal, finished = Journal(file), False
    try:
        remove_drafts(output)
        yield journal
        finished = True
    finally:
        with suppress(OSError):  # A full disk has been reported already.
            file.close()
        if finished or not _has_results(path):
            path.unlink()
        elif journal.rows:
            log.info("%d rows are kept in %s. The same command goes on from there.", journal.rows, path)
        with suppress(OSError):  # Windows removes no open file. There, releasing the lock removes it.
            Path(lock.lock_file).unlink()
        lock.release()


def _same_run(stored: bytes, header: bytes) -> bool:
    try:
        return stored.endswith(b"\n") and _agree(json.loads(stored), json.loads(header))
    except ValueError:
        return False


def _agree(old: Any, new: Any) -> bool:
    """A setting that one release lacks agrees with another's while it is off."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return bool(old == new)
    shared = (old.keys() & new.keys()) - UNCOMPARED
    others = [(old | new)[name] for name in (old.keys() ^ new.keys()) - UNCOMPARED]
    return all(_agree(old[name], new[name]) for name in shared) and all(v is None or v is False for v in others)


def _has_results(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(file.readline() and file.read(1))


def _line(value: Any) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _digest(batch: Batch) -> str:
    return hashlib.sha256(_line([[row.number, row.place, dict(row.cells)] for row in batch])).hexdigest()
