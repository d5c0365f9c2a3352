"""The command `analyze`: a row for each ad of any number of files, with the vacancy that it belongs to."""

import hashlib
import json
import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from joblingua.command import Command
from joblingua.errors import InputError, RowError
from joblingua.files.finding import find_files
from joblingua.files.journal import Journal, with_batches
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable, Source
from joblingua.outcomes import Notice, Outcome
from joblingua.places.addresses import row_place
from joblingua.progress import Progress
from joblingua.serving.analysis import ANALYSED_CELLS, AnalysisJob, AnalyzeOptions
from joblingua.serving.analysis_store import InputRow, Store, open_store
from joblingua.serving.batches import BatchCommand, on_cluster
from joblingua.statistics.dates import read_dates, without_time
from joblingua.statistics.postings import Posting
from joblingua.statistics.repeats import Sighting, vacancy_ids

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AnalyzedAd(Outcome):
    cells: Mapping[str, Any]
    """The output's other columns."""

    def record(self) -> dict[str, Any]:
        return super().record() | dict(self.cells)


@dataclass
class Tally:
    """What a run came across, beside its outcomes."""

    ads: int = 0
    new_ads: int = 0
    """Those whose cells no earlier row or run had."""
    vacancies: int = 0
    unreadable_files: list[InputError] = field(default_factory=list)


@dataclass
class _File:
    source: Source
    dates: dict[str, date | None] = field(default_factory=dict)
    doubt: str = ""
    """Why its dates cannot be read."""


class Analyzer(Command[AnalyzedAd]):
    Options = AnalyzeOptions
    reads = ("id", "date", *ANALYSED_CELLS)
    batch_rows = BatchCommand.batch_rows
    takes_several_files = True

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._job = AnalysisJob.of(self.options)
        read = (*self._job.classifier.columns, *self._job.extractor.columns)
        found = ("country", "region", "vacancy_id", "origins", "salary_estimated")
        self.columns = tuple(dict.fromkeys(("id", "source", "title", "employer", "date", *read, *found)))

    def file(
        self,
        file: Readable | Sequence[Source],
        required: Collection[str] = (),
        journal: Journal | None = None,
        *,
        output: Path | None = None,
        on_progress: Callable[[int], None] | None = None,
        tally: Tally | None = None,
    ) -> Iterator[AnalyzedAd | RowError]:
        """Read all ads, join them into vacancies, and then yield them in their order.

        Args:
            file: Files, folders or patterns. One that cannot be read is logged, unless no other can be read either.
            required: Further columns to keep in each outcome's `row`.
            output: The file that the outcomes go to. What was read is kept beside it, for the next run.
            on_progress: It is called with the number of ads that have been read.
            tally: It is filled in.
        """
        given = file if isinstance(file, list | tuple) else [Source.of(file)]  # type: ignore[arg-type]
        files, tally = [_File(source) for source in find_files(given, but=output)], tally or Tally()
        with open_store(output, in_memory=all(one.source.rows is not None for one in files)) as store:
            store.start(self._job.settings() if output else None)
            self._analyse(self._new_rows(files, required, store, tally, on_progress), store)
            vacancies = vacancy_ids(_sightings(store, files))
            tally.vacancies = len(set(vacancies.values()))
            for position, row, record in store.in_order():
                yield _outcome(row, record, files, vacancies.get(position))
            if not tally.unreadable_files:
                store.forget_others()

    def _analyse(self, rows: Iterator[Row], store: Store) -> None:
        batches = iter(lambda: list(islice(rows, self.batch_rows)), [])
        for batch, records in with_batches(batches, partial(on_cluster, self._job, self.options.ray)):
            for row, record in zip(batch, records, strict=True):
                posting = record.pop("posting", None)
                store.add_ad(_digest(row), record, posting)
            store.save()

    def _new_rows(
        self,
        files: list[_File],
        kept: Collection[str],
        store: Store,
        tally: Tally,
        on_progress: Callable[[int], None] | None,
    ) -> Iterator[Row]:
        """Note every row in the store, and yield those that it has no analysis of."""
        progress, under_way, absent = Progress("ads read"), set(), set(kept)
        for number, file in enumerate(files):
            before = tally.ads
            try:
                for row in _ads_of(file, (*self.reads, *kept)):
                    digest, cells = _digest(row), json.dumps({column: row[column] for column in kept})
                    store.add_row(
                        InputRow(digest, number, row.number, row.place, row["id"], without_time(row["date"]), cells)
                    )
                    absent.difference_update(row.cells)
                    tally.ads += 1
                    progress.advance()
                    if on_progress:
                        on_progress(tally.ads)
                    if digest not in under_way and not store.has(digest):
                        under_way.add(digest)
                        tally.new_ads += 1
                        yield row
            except InputError as error:
                store.drop_file(number)
                tally.ads = before
                tally.unreadable_files.append(error)
                if len(tally.unreadable_files) == len(files):
                    raise
                log.error("%s", error)
        if absent and tally.ads:
            raise InputError(f"No file has the column {min(absent)}. Check the name after --keep.")


def _ads_of(file: _File, known: Collection[str]) -> Iterator[Row]:
    """Each file has its own way to write dates, which shows only when all of them are known."""
    has_words = False
    for row in read_rows(file.source, known):
        has_words = has_words or "title" in row.cells or "text" in row.cells
        file.dates[without_time(row["date"])] = None
        yield replace(row, cells={**row.cells, "place": row_place(row)}) if row["address"] else row
    if file.dates and not has_words:
        advice = "If another column holds either, say --map title=NAME or --map text=NAME."
        raise InputError(f"{file.source} has no column text and no column title. {advice}")
    try:
        file.dates = read_dates(file.dates, file.source.name)
    except InputError as error:
        log.warning("%s Its ads get no date.", error)
        file.doubt = str(error)


def _digest(row: Row) -> bytes:
    cells = [[row[column] for column in ANALYSED_CELLS], row.defaulted]
    return hashlib.blake2b(json.dumps(cells).encode(), digest_size=16).digest()


def _sightings(store: Store, files: list[_File]) -> Iterator[Sighting]:
    for position, file, identifier, cell, posting in store.by_title():
        day = files[file].dates[cell]
        yield Sighting(position, identifier, day.toordinal() if day else None, Posting(**json.loads(posting)))


def _outcome(given: InputRow, record: dict[str, Any], files: list[_File], vacancy: str | None) -> AnalyzedAd | RowError:
    file = files[given.file]
    identifier = given.id or (f"{file.source.name}:{given.number}" if len(files) > 1 else str(given.number))
    row = Row(given.number, given.place, json.loads(given.kept) | {"id": identifier})
    if "refused" in record:
        return RowError(row.place, "", record["refused"]).of(row)
    day, warnings = file.dates[given.date], [Notice(**warning) for warning in record.pop("warnings")]
    if given.date and not day:
        warnings.append(Notice("unclear_date", file.doubt or f"The date ({given.date}) cannot be read."))
    cells = record | {"source": file.source.name, "date": day and day.isoformat(), "vacancy_id": vacancy}
    return AnalyzedAd(row, identifier, record["language"], tuple(warnings), cells)
