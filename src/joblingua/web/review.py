"""Let a person give ads their occupations, one at a time, and save each answer as a row of a table."""

import heapq
import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from joblingua.errors import InputError
from joblingua.files.atomic import remove_drafts, unwritable
from joblingua.files.reading import Row, read_rows
from joblingua.files.writing import write_rows
from joblingua.occupations.isco import field_of, group_names, unit_group, unit_groups
from joblingua.statistics.checking import NO_JOB, RANDOM, sample_ads
from joblingua.text.detection import stated_language
from joblingua.text.markup import one_line, strip_markup
from joblingua.text.repair import repair_encoding

COLUMNS = ("id", "title", "text", "language", "isco", "field", "order")
# A spreadsheet's formats escape a cell that starts like a formula, so an ad would not come back as it was.
ANSWER_SUFFIXES = (".parquet", ".jsonl")
MOST_ADS = 2000
"""Those that wait in one run of the server, and the size of a random sample."""

_READ = ("id", "title", "text", "language", "field", "vacancy_id", "error")
"""Without `candidates`: a column that the reader does not know keeps its objects, as JSON."""


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    text: str
    language: str
    candidates: list[dict[str, Any]]
    """A random sample has none, since a person who sees the coder's answer tends to agree with it."""


@dataclass(frozen=True)
class State:
    order: str
    answered: int
    waiting: int
    ad: Question | None
    last: dict[str, str] | None
    """The `id`, `title`, `isco` and `occupation` of the answer that `undo` would take back."""


@contextmanager
def open_review(ads: Path, order: str, answers: Path | None = None) -> Iterator["Review"]:
    """Go on with the review in `answers`, or begin it. No other process can open it meanwhile."""
    path = answers or ads.with_name(f"{ads.name.partition('.')[0]}.{order}.parquet")
    if path.suffix.lower() not in ANSWER_SUFFIXES:
        raise InputError(
            f"--answers {path}: name a {' or '.join(ANSWER_SUFFIXES)} file, which keeps every ad as it is."
        )
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"Another server is saving a review in {path}. Stop it, or name another --answers.") from error
    except OSError as error:
        raise unwritable(path, error) from error
    try:
        remove_drafts(path)
        yield Review(ads, order, path)
    finally:
        with suppress(OSError):  # Windows removes no open file. There, releasing the lock removes it.
            Path(lock.lock_file).unlink()
        lock.release()


class Review:
    """`order` is `unsure` or `random`. One table never holds both, since only a random sample may correct shares."""

    def __init__(self, ads: Path, order: str, answers: Path) -> None:
        self.order, self.path = order, answers
        self._answers = _saved_answers(answers, order) if answers.exists() else {}
        self._fields: set[str] = set()
        rows = self._sample(ads) if order == RANDOM else self._least_sure(ads)
        self._queue = {row.id: _question(row, is_blind=order == RANDOM) for row in rows}
        if not any(question.title or question.text for question in self._queue.values()):
            raise InputError(f"{ads} has no ad with a title or text. Make it with `joblingua analyze --keep text`.")
        self._lock = threading.RLock()

    def state(self) -> State:
        with self._lock:
            waiting = [question for name, question in self._queue.items() if name not in self._answers]
            last = next(reversed(self._answers.values()), None)
            shown = _shown(last) if last else None
            return State(self.order, len(self._answers), len(waiting), next(iter(waiting), None), shown)

    def answer(self, name: str, isco: str | None) -> None:
        """Save the ad's unit group. None says that it is no job."""
        code = None if isco is None else unit_group(isco)
        if isco is not None and code is None:
            raise InputError(f"isco is {isco[:40]!r}, which is no unit group of ISCO-08. Give one such as 2512.")
        with self._lock:
            ad = self._current(name)
            cells = (ad.id, ad.title, ad.text, ad.language, code, self._field(code), self.order)
            self._save(self._answers | {name: dict(zip(COLUMNS, cells, strict=True))})

    def skip(self, name: str) -> None:
        """Put the ad last."""
        if self.order == RANDOM:
            raise InputError("A random sample has no skipping: without its hard ads, it would not be random.")
        with self._lock:
            self._current(name)
            self._queue[name] = self._queue.pop(name)

    def undo(self, name: str) -> None:
        """Take back the last answer, and ask for that ad again."""
        with self._lock:
            if name != next(reversed(self._answers), None):
                raise InputError("That is not the last answer any more. Somebody else may be reviewing too.")
            self._save({other: cells for other, cells in self._answers.items() if other != name})
            if name in self._queue:
                self._queue = {name: self._queue[name]} | self._queue

    def _current(self, name: str) -> Question:
        ad = self.state().ad
        if ad is None or ad.id != name:
            raise InputError("That ad is not the next one any more. Somebody else may be reviewing too.")
        return ad

    def _field(self, code: str | None) -> str | None:
        """A team's own classifier may have other fields, which no occupation tells."""
        if code is None:
            return NO_JOB
        return field_of(code) if self._fields <= {"", *map(field_of, unit_groups())} else None

    def _save(self, answers: dict[str, Mapping[str, Any]]) -> None:
        """The table is replaced whole, so a kill leaves the old one or the new one."""
        if answers:
            columns = dict.fromkeys([*COLUMNS, *(column for cells in answers.values() for column in cells)])
            write_rows(self.path, answers.values(), list(columns))
        else:
            self.path.unlink(missing_ok=True)
        self._answers = answers

    def _sample(self, ads: Path) -> list[Row]:
        drawn = [row["id"] for row in sample_ads(ads, MOST_ADS).rows]
        if self._answers.keys() != set(drawn[: len(self._answers)]):
            advice = "Review the file that it was begun with, or name another --answers."
            raise InputError(f"{self.path} is not the start of the random sample of {ads}. {advice}")
        found: dict[str, Row | None] = dict.fromkeys(drawn)
        for row in self._rows(ads):
            if row.id in found:
                found[row.id] = found[row.id] or row
        return [row for row in found.values() if row]

    def _least_sure(self, ads: Path) -> list[Row]:
        """Ads that were answered in an earlier run stay in the queue, so that `undo` can show them again."""
        return heapq.nsmallest(MOST_ADS + len(self._answers), self._one_a_vacancy(ads), key=_confidence)

    def _one_a_vacancy(self, ads: Path) -> Iterator[Row]:
        by_id: dict[str, str] = {}
        vacancies: set[str] = set()
        for row in self._rows(ads, "candidates"):
            ad, is_new = row["vacancy_id"] or row["title"], row.id not in by_id
            if by_id.setdefault(row.id, ad) != ad:
                raise InputError(f"{row.place}: the id {row.id} stands for two ads, so an answer cannot name it.")
            if is_new and not row["error"] and row["vacancy_id"] not in vacancies:
                vacancies.update({row["vacancy_id"]} - {""})
                yield row

    def _rows(self, ads: Path, *required: str) -> Iterator[Row]:
        for row in read_rows(ads, _READ):
            if any(column not in row.cells for column in required):
                raise InputError(f"{ads} has no column {required[0]}. Make it with `joblingua analyze --keep text`.")
            self._fields.add(row["field"])
            yield row


def _saved_answers(path: Path, order: str) -> dict[str, Mapping[str, Any]]:
    answers: dict[str, Mapping[str, Any]] = {}
    for row in read_rows(path, COLUMNS):
        if row["order"] != order or not row["id"] or row["id"] in answers:
            raise InputError(f"{row.place} is no answer of a review with --order {order}. Name another --answers.")
        answers[row["id"]] = {column: cell or None for column, cell in row.cells.items()}
    return answers


def _shown(answer: Mapping[str, Any]) -> dict[str, str]:
    cells = {name: answer.get(name) or "" for name in ("id", "title", "isco")}
    return cells | {"occupation": group_names().get(cells["isco"], "Not a job")}


def _question(row: Row, is_blind: bool) -> Question:
    title, text = (strip_markup(repair_encoding(row[column])) for column in ("title", "text"))
    language = stated_language(row["language"]) or ""
    return Question(row.id, one_line(title), text, language, [] if is_blind else _candidates(row))


def _candidates(row: Row) -> list[dict[str, Any]]:
    try:
        listed = json.loads(row["candidates"] or "[]")
        return [
            {"isco": one["isco"], "occupation": group_names()[one["isco"]], "confidence": float(one["confidence"])}
            for one in listed
        ]
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{row.place}: candidates is not as `joblingua analyze` writes it. Run that again.") from error


def _confidence(row: Row) -> float:
    return max((candidate["confidence"] for candidate in _candidates(row)), default=0)
