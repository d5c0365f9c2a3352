"""The weekly hours, the workload and the schedule that a text states."""

import re
from collections.abc import Iterator, Sequence

from joblingua.vacancy.fields import Schedule
from joblingua.vacancy.reading.quantities import PERIODS, Quantity, Unit, read_quantities
from joblingua.vacancy.reading.sentences import Sentence, leading, reaches

_TIME_OF_DAY = re.compile(r"\b(?:[01]?[0-9]|2[0-4])\.[03]0\b")
_LABEL_GAP = frozenset({"colon", "filler", "from", "up_to", "between", "week", "open", "close"})
SCHEDULES = frozenset({"full_time", "part_time"})


def is_basis(sentence: Sentence, index: int) -> bool:
    """`€3000 based on 40 hours` and `25 days off for full-time staff` do not say how long this job's week is."""
    if not sentence.tags & {"pay", "currency", "other"}:
        return False
    over = {"filler", "job", "weekly_hours", "workload", "full_time", "open", "colon"}
    return reaches(sentence.before(index, 6), {"basis"}, over, spare=1) or "basis" in sentence.tags_at(index)


def is_weekly(quantity: Quantity) -> bool:
    tags = leading(quantity.after(5), {"hours", "weekly_hours", "week", "filler", "or_more", "or_less"})
    return bool(tags & {"week", "weekly_hours"}) or reaches(quantity.before(5), {"weekly_hours", "week"}, _LABEL_GAP)


def read_hours(sentences: Sequence[Sentence]) -> list[Quantity]:
    """Numbers of hours that may be a week's: no clock times, hours a day, or hours of leave."""
    cued = (sentence for sentence in sentences if sentence.tags & {"hours", "weekly_hours"})
    return [quantity for sentence in cued for quantity in read_quantities(sentence) if _are_hours(quantity)]


def _are_hours(quantity: Quantity) -> bool:
    if quantity.unit is None:
        named = reaches(quantity.before(5), {"hours", "weekly_hours"}, _LABEL_GAP)
        if not named or not all(
            term.tags and not term.tags & {"other", "topic", "clock", "days"} for term in quantity.after(1)
        ):
            return False
    elif quantity.unit is not Unit.HOURS:
        return False
    following = leading(quantity.after(4), PERIODS | {"hours", "weekly_hours", "filler"})
    if following & PERIODS - {"week"} and not following & {"week", "weekly_hours"}:
        return False
    if reaches(quantity.after(3), {"other", "topic", "clock"}, {"hours", "filler"}) or max(quantity.values) > 168:
        return False
    if reaches(quantity.before(3), {"share"}, {"filler", "from", "up_to"}):
        return False
    clock = _TIME_OF_DAY.search(quantity.sentence.quote(quantity.first, quantity.last))
    clocked = clock or reaches(quantity.before(2), {"clock"}, {"filler", "between", "from"})
    return is_weekly(quantity) or not clocked


def read_workloads(sentences: Sequence[Sentence]) -> list[Quantity]:
    """Percentages that may be a workload: not those of holiday pay, a discount or remote work."""
    cued = (sentence for sentence in sentences if sentence.tags & {"percent", "fte"})
    return [quantity for sentence in cued for quantity in read_quantities(sentence) if _is_workload(quantity)]


def _is_workload(quantity: Quantity) -> bool:
    if quantity.unit is not Unit.PERCENT or max(quantity.values) > 100:
        return False
    if reaches(quantity.before(5), {"workload"}, _LABEL_GAP):
        return True
    others = {"other", "topic", "remote", "pay"}
    return not (
        reaches(quantity.after(3), others, {"percent", "filler", "in"})
        or reaches(quantity.before(4), others, _LABEL_GAP)
    )


def read_schedules(sentence: Sentence) -> Iterator[tuple[Schedule, bool, bool]]:
    """Each mention, whether it is the sentence's first (a later one is an aside), and whether it is negated."""
    first = True
    for _, schedule, negated in schedule_mentions(sentence):
        yield schedule, first, negated
        first = first and negated


def schedule_mentions(sentence: Sentence) -> Iterator[tuple[int, Schedule, bool]]:
    """Each mention's term, what it offers, and whether it is negated."""
    for index, term in enumerate(sentence.terms if sentence.tags & SCHEDULES else ()):
        named = term.tags & SCHEDULES
        if not named or is_basis(sentence, index):
            continue
        following = sentence.after(index, 7)
        offered = "or" in leading(following, {"or", "filler", "job", "comma", "in", "to"}) or any(
            term.tags & {"and", "comma"} for term in following[:1]
        )
        over = {"or", "and", "filler", "job", "comma", "in", "to"}
        both = len(named) == 2 or (offered and reaches(following, SCHEDULES - named, over, spare=1))
        if both and "comma" in sentence.tags_at(index + 1) and sentence.tags & {"possible", "refused"}:
            both = len(named) == 2
        yield index, Schedule.EITHER if both else Schedule(min(named)), sentence.negated(index)
