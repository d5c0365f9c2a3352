"""Log a message that many rows share once, and count the other rows."""

import logging
from collections import Counter
from typing import Self

from joblingua.files.reading import Row

log = logging.getLogger(__name__)

LISTED_IDS = 20
REMEMBERED_MESSAGES = 10_000


class GroupedMessages:
    """The first row with a message is logged at once, and the others when the `with` block ends."""

    def __init__(self, level: int) -> None:
        self._level = level
        self._repeats: Counter[str] = Counter()
        self._ids: dict[str, list[str]] = {}

    def add(self, row: Row, message: str) -> None:
        if message in self._ids:
            self._repeats[message] += 1
            if self._repeats[message] <= LISTED_IDS:
                self._ids[message].append(row.id)
            return
        log.log(self._level, "%s: %s", row.place, message)
        if len(self._ids) < REMEMBERED_MESSAGES:
            self._ids[message] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for message, count in self._repeats.items():
            ids = ", ".join(self._ids[message]) + (", …" if count > LISTED_IDS else "")
            rows = "1 more row (id" if count == 1 else f"{count:,} more rows (ids"
            log.log(self._level, "%s %s), %d in all: %s", rows, ids, count + 1, message)
