"""Say how many of a file's rows a command has done, and how long the rest will take."""

import logging
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from joblingua.errors import InputError
from joblingua.files.journal import Journal
from joblingua.files.reading import read_rows
from joblingua.files.source import Source
from joblingua.progress import Progress

T = TypeVar("T")


def with_progress(
    outcomes: Iterable[T], source: Source, columns: Collection[str], batch: int = 1, journal: Journal | None = None
) -> Iterator[T]:
    """`outcomes`, one for each row of `source`. They come `batch` at a time, so only a whole batch shows the pace."""
    progress, counted = Progress("rows"), False
    for number, outcome in enumerate(outcomes, 1):
        yield outcome
        if number % batch:
            continue
        if journal and number <= journal.taken_over:
            progress.skip(batch)
            continue
        if progress.is_due and not counted:
            progress.total, counted = _count_rows(source, columns), True
        progress.advance(batch)


def _count_rows(source: Source, columns: Collection[str]) -> int | None:
    """A pipe can be read only once. Whatever there is to say about the file, the command's own reading says."""
    if source.is_stdin or not source.path.is_file():
        return None
    logging.disable(logging.WARNING)
    try:
        return sum(1 for _ in read_rows(source, columns))
    except InputError:
        return None
    finally:
        logging.disable(logging.NOTSET)
