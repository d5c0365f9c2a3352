"""Say how many of a file's rows a command has done, and how long the rest will take."""

import logging
import threading
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from joblingua.errors import InputError
from joblingua.files.journal import Journal
from joblingua.files.reading import read_rows
from joblingua.files.source import Source
from joblingua.progress import Progress

log = logging.getLogger(__name__)

SILENT_SECONDS = 30

T = TypeVar("T")


def with_progress(
    outcomes: Iterable[T], source: Source, columns: Collection[str], batch: int = 1, journal: Journal | None = None
) -> Iterator[T]:
    """`outcomes`, one for each row of `source`. They come `batch` at a time, so only a whole batch shows the pace."""
    progress, counted = Progress("rows"), False
    for number, outcome in enumerate(_breaking_silence(outcomes, batch), 1):
        yield outcome
        if number % batch:
            continue
        if journal and number <= journal.taken_over:
            progress.skip(batch)
            continue
        if progress.is_due and not counted:
            progress.total, counted = _count_rows(source, columns), True
        progress.advance(batch)


def _breaking_silence(outcomes: Iterable[T], batch: int) -> Iterator[T]:
    """A slow model can take minutes over its first batch, which would look like a hang."""
    notice = threading.Timer(SILENT_SECONDS, log.info, ["Still working. Progress is shown after row %d.", batch])
    notice.daemon = True
    notice.start()
    try:
        for outcome in outcomes:
            notice.cancel()
            yield outcome
    finally:
        notice.cancel()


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
