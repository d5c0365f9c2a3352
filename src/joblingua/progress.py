"""Say how far long work has come, and how long the rest will take.

Progress goes to the log as whole lines, because DVC, a queue's log file and a notebook all garble a bar that redraws
itself. Work that ends within a few seconds says nothing.
"""

import logging
from collections.abc import Iterable, Iterator, Sized
from time import monotonic
from typing import TypeVar

log = logging.getLogger(__name__)

FIRST_SECONDS = 5
EVERY_SECONDS = 15

T = TypeVar("T")


class Progress:
    """Counts `unit`s of work, such as "ads translated". `done` is what an earlier run left, and takes no time."""

    def __init__(self, unit: str, total: int | None = None, done: int = 0) -> None:
        self.unit, self.total, self.done = unit, total, done
        self._done_before = done
        self._started = monotonic()
        self._due = self._started + FIRST_SECONDS

    @property
    def is_due(self) -> bool:
        """Whether the next step will be logged, so that a total which takes work to find is worth finding."""
        return monotonic() >= self._due

    def advance(self, count: int = 1) -> None:
        self.done += count
        if self.is_due and self.done > self._done_before and self.done != self.total:
            self._due = monotonic() + EVERY_SECONDS
            log.info("%s", self._describe(monotonic() - self._started))

    def skip(self, count: int = 1) -> None:
        """Count work that took no time, such as rows from a journal, so that it does not shorten the estimate."""
        self.done += count
        self._done_before += count

    def _describe(self, seconds: float) -> str:
        if self.total is None or self.done > self.total:
            return f"{self.done:,} {self.unit} in {duration(seconds)}."
        left = seconds * (self.total - self.done) / (self.done - self._done_before)
        share = 100 * self.done // self.total
        return f"{self.done:,} of {self.total:,} {self.unit} ({share}%), about {duration(left)} left."


def track(items: Iterable[T], unit: str, total: int | None = None) -> Iterator[T]:
    """`items`, each counted once the caller has dealt with it. `total` defaults to their length, if they have one."""
    progress = Progress(unit, len(items) if total is None and isinstance(items, Sized) else total)
    for item in items:
        yield item
        progress.advance()


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"
