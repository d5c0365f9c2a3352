"""Find the ads of one vacancy, across boards and weeks.

Employers fill one template for many vacancies, so a like text does not show that two ads are one. An ad joins a vacancy
if it repeats one of its ads, and contradicts none of them. Thus an ad without a town cannot join two towns together.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import eq
from typing import NamedTuple

from joblingua.statistics.postings import HASHES, Posting

WINDOW_DAYS = 60
"""An ad that comes later than this after the last is a new vacancy, unless it has the same id."""
SIMILARITY = 0.7
"""The least share of word trigrams that two texts have in common."""
SIMILARITY_AT_ONE_EMPLOYER = 0.4
"""The same where employer and town agree, since boards add and reword passages."""
CUT_SHORT = 3
LONG_TEXT = 350
PAY_TOLERANCE = 0.01
LONG_ID = 6
"""Shorter ids are mostly row numbers, which every file has."""
MOST_COMPARED = 200


class Sighting(NamedTuple):
    """One row of the input."""

    position: int
    id: str
    """Empty where the row has none."""
    day: int | None
    posting: Posting


@dataclass
class _Vacancy:
    sightings: list[Sighting] = field(default_factory=list)
    postings: list[Posting] = field(default_factory=list)
    """The distinct ones."""

    def add(self, sighting: Sighting) -> None:
        self.sightings.append(sighting)
        if len(self.postings) < MOST_COMPARED and sighting.posting not in self.postings:
            self.postings.append(sighting.posting)

    def takes(self, new: Sighting) -> bool:
        if not any(_repeats(new.posting, known) for known in self.postings):
            return False
        days = (known.day for known in reversed(self.sightings))
        is_in_time = new.day is None or any(day is None or abs(new.day - day) <= WINDOW_DAYS for day in days)
        return is_in_time and not any(_contradicts(new.posting, known) for known in self.postings)


def vacancy_ids(sightings: Iterable[Sighting]) -> dict[int, str]:
    """The id of the vacancy at each position. It does not depend on the rows' order.

    `sightings` come sorted by their posting's title, so that only one title's are in memory.
    """
    found: dict[int, str] = {}
    by_board_id: dict[tuple[str, ...], str] = {}
    same_as: dict[str, str] = {}
    for _, group in groupby(sightings, lambda sighting: sighting.posting.title):
        taken: Counter[str] = Counter()
        for vacancy in _vacancies(group):
            name = _name(vacancy, taken)
            for sighting in vacancy.sightings:
                found[sighting.position] = name
                if sighting.id:
                    _join(same_as, name, by_board_id.setdefault(_board_id(sighting), name))
    return {position: _root(same_as, name) for position, name in found.items()}


def _vacancies(sightings: Iterable[Sighting]) -> list[_Vacancy]:
    """Ads that name their town come first, so that those without one find every vacancy there."""
    vacancies: list[_Vacancy] = []
    by_town: dict[str, list[_Vacancy]] = {}
    for new in sorted(
        sightings, key=lambda one: (not one.posting.towns, one.day is None, one.day, one.posting, one.id)
    ):
        towns = new.posting.towns
        near = [one for town in towns for one in by_town.get(town, [])[-MOST_COMPARED:]]
        candidates = near if towns else vacancies[-MOST_COMPARED:]
        vacancy = next((one for one in candidates if one.takes(new)), None)
        if vacancy is None:
            vacancies.append(vacancy := _Vacancy())
            for town in towns:
                by_town.setdefault(town, []).append(vacancy)
        vacancy.add(new)
    return vacancies


def _repeats(one: Posting, other: Posting) -> bool:
    """For two ads with the same title."""
    at_one_employer = bool(one.employer and other.employer and one.towns and other.towns)
    if not (one.words and other.words):
        return at_one_employer and not _differ(one.schedule, other.schedule)
    is_cut = CUT_SHORT * min(one.words, other.words) < max(one.words, other.words)
    agreeing = sum(map(eq, one.opening, other.opening) if is_cut else map(eq, one.sketch, other.sketch))
    return agreeing >= HASHES * (SIMILARITY_AT_ONE_EMPLOYER if at_one_employer else SIMILARITY)


def _contradicts(one: Posting, other: Posting) -> bool:
    """Boards get the schedule wrong too often for it to count here."""
    return (
        (_are_other_employers(one.employer, other.employer) and not _is_copy(one, other))
        or _is_elsewhere(one, other)
        or _differ(one.contract, other.contract)
        or (one.pay_period == other.pay_period and _share_no_bound(one.pay, other.pay))
        or _share_no_bound(one.hours, other.hours)
        or _share_no_bound(one.workload, other.workload)
        or _fill_a_template_otherwise(one.details, other.details)
    )


def _is_copy(one: Posting, other: Posting) -> bool:
    """A long text, word for word, in one town. Boards name an employer by its brand, its group or its agency."""
    is_long = min(one.words, other.words) >= LONG_TEXT
    return is_long and bool(one.towns and other.towns) and sum(map(eq, one.sketch, other.sketch)) >= HASHES - 2


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _are_other_employers(one: str, other: str) -> bool:
    """`Acme` is `Acme Logistics`."""
    first, second = set(one.split()), set(other.split())
    return not (first <= second or second <= first or one.replace(" ", "") == other.replace(" ", ""))


def _is_elsewhere(one: Posting, other: Posting) -> bool:
    other_towns = one.towns and other.towns and set(one.towns).isdisjoint(other.towns)
    parts = ((one.country, other.country), (one.region, other.region), (one.street, other.street))
    return bool(other_towns) or any(_differ(*pair) for pair in parts)


def _share_no_bound(one: list[float], other: list[float]) -> bool:
    return bool(one and other) and not any(abs(a - b) <= PAY_TOLERANCE * a for a in one for b in other)


def _fill_a_template_otherwise(one: list[int], other: list[int]) -> bool:
    """Whether they put another name or figure after the same words. What only one has, such as a footer, is free."""
    if one == other:
        return False
    first, second = set(one), set(other)
    return not {detail >> 16 for detail in first - second}.isdisjoint(detail >> 16 for detail in second - first)


def _name(vacancy: _Vacancy, taken: Counter[str]) -> str:
    """From its earliest ad, so that later ads leave the id as it is. Rows that say too little may be quite alike."""
    first = min(vacancy.sightings, key=lambda one: (one.day is None, one.day, one.id, one.posting))
    text = repr((first.id, first.day, first.posting))
    taken[text] += 1
    return "v" + hashlib.blake2b(f"{text}{taken[text]}".encode(), digest_size=7).hexdigest()


def _board_id(sighting: Sighting) -> tuple[str, ...]:
    """An employer may edit an ad's title, and another board may use the same id."""
    posting = sighting.posting
    where = (posting.employer, *posting.towns)
    return (
        (sighting.id, *where)
        if len(sighting.id) >= LONG_ID and posting.employer
        else (sighting.id, posting.title, *where)
    )


def _join(same_as: dict[str, str], one: str, other: str) -> None:
    first, second = sorted((_root(same_as, one), _root(same_as, other)))
    if first != second:
        same_as[second] = first


def _root(same_as: dict[str, str], name: str) -> str:
    while name in same_as:
        name = same_as[name]
    return name
