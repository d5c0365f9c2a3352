"""Work through a file of ads a batch at a time, so that memory stays flat and a killed run can go on."""

import logging
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any

from joblingua.errors import InputError
from joblingua.files.cells import cell_text
from joblingua.files.journal import Batch, Journal, Work, with_batches
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable, Source
from joblingua.serving.job import from_record
from joblingua.translator.rows import COLUMNS

log = logging.getLogger(__name__)

BATCH_ADS = 100
LISTED_COLUMNS = 40


def in_batches(
    file: Readable,
    required: Collection[str],
    work: Work,
    settings: dict[str, Any],
    journal: Journal | None,
    kind: Callable[..., Any],
    title_is_enough: bool = False,
) -> Iterator[Any]:
    rows = read_rows(file, COLUMNS, required if title_is_enough else ["text", *required])
    batches: Iterator[Batch] = iter(lambda: list(islice(rows, BATCH_ADS)), [])
    if title_is_enough:
        batches = _with_title_or_text(Source.of(file), batches)
    for batch, records in journal.run(settings, batches, work) if journal else with_batches(batches, work):
        yield from (from_record(row, record, kind) for row, record in zip(batch, records, strict=True))


def _with_title_or_text(source: Source, batches: Iterator[Batch]) -> Iterator[Batch]:
    for first in islice(batches, 1):
        found = {column for row in first for column in row.cells}
        others = ", ".join(sorted(found.difference(COLUMNS))[:LISTED_COLUMNS])
        if found.isdisjoint(("title", "text")):
            raise InputError(
                f"{source} has no column text and no column title. Its other columns are: {others or 'none'}. "
                "If one of them holds either, say --map title=NAME or --map text=NAME."
            )
        if "text" not in found and others:
            log.warning("%s has no column text, so titles alone are read. If it has one, say --map text=NAME.", source)
        yield first
    yield from batches


def single_row(text: str | None, title: str | None, language: str | None) -> Row:
    cells = {"title": title, "text": text, "language": language}
    return Row(1, "The ad", {name: cell_text(value) for name, value in cells.items()})
