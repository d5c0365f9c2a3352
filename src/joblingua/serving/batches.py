"""Work through a file of ads a batch at a time, so that memory stays flat and a killed run can go on."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any

from joblingua.files.cells import cell_text
from joblingua.files.journal import Journal, Work, with_batches
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable
from joblingua.serving.job import from_record
from joblingua.translator.rows import COLUMNS

BATCH_ADS = 100


def in_batches(
    file: Readable,
    required: Collection[str],
    work: Work,
    settings: dict[str, Any],
    journal: Journal | None,
    kind: Callable[..., Any],
) -> Iterator[Any]:
    rows = read_rows(file, COLUMNS, ["text", *required])
    batches = iter(lambda: list(islice(rows, BATCH_ADS)), [])
    for batch, records in journal.run(settings, batches, work) if journal else with_batches(batches, work):
        yield from (from_record(row, record, kind) for row, record in zip(batch, records, strict=True))


def single_row(text: str | None, title: str | None, language: str | None) -> Row:
    cells = {"title": title, "text": text, "language": language}
    return Row(1, "The ad", {name: cell_text(value) for name, value in cells.items()})
