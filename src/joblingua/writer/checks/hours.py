"""Weekly hours, workload, and full or part time."""

import re
from collections.abc import Iterator, Sequence

from joblingua.writer.checks.quantities import PERIODS, Quantity, Unit, closest, compare, join_bounds, read_quantities
from joblingua.writer.checks.sentences import Sentence, leading, reaches
from joblingua.writer.problems import Problem
from joblingua.writer.vacancy import Range, Schedule, Vacancy

_TIME_OF_DAY = re.compile(r"\b(?:[01]?[0-9]|2[0-4])\.[03]0\b")
_LABEL_GAP = frozenset({"colon", "filler", "from", "up_to", "between", "week", "open", "close"})
_OF_HOURS = frozenset(
    {"hours", "weekly_hours", "week", "workload", "percent", "between", "and", "dash", "to", "from", "up_to"}
)
_SCHEDULES = frozenset({"full_time", "part_time"})


def check_hours(vacancy: Vacancy, sentences: Sequence[Sentence], strict: bool) -> list[Problem]:
    problems = []
    if vacancy.hours:
        hours = read_hours(sentences)
        # Beside a workload, `42-Stunden-Woche` is the week that the percentage is of.
        weekly = [] if vacancy.workload else [quantity for quantity in hours if is_weekly(quantity)]
        problems += _check_range("hours", vacancy.hours, hours) or _conflicts("hours", vacancy.hours, weekly)
    if vacancy.workload:
        shares = read_workloads(sentences)
        named = [quantity for quantity in shares if "workload" in quantity.sentence.tags]
        problems += _check_range("workload", vacancy.workload, shares) or _conflicts(
            "workload", vacancy.workload, named
        )
    if vacancy.schedule:
        implied = not strict and not problems and bool(vacancy.hours or vacancy.workload)
        problems += _check_schedule(vacancy.schedule, sentences, implied)
    return problems


def _check_range(field: str, expected: Range, stated: Sequence[Quantity]) -> list[Problem]:
    own = join_bounds([quantity for quantity in stated if not is_basis(quantity.sentence, quantity.first)])
    if weekly := [quantity for quantity in own if is_weekly(quantity)]:
        # Other hours in the same sentence are an aside.
        settled = {id(quantity.sentence) for quantity in weekly}
        own = weekly + [quantity for quantity in own if id(quantity.sentence) not in settled]
    if own:
        return compare(field, expected, closest(own, expected))
    return [] if any(quantity.states(expected) for quantity in stated) else [Problem.missing(field, expected)]


def _conflicts(field: str, expected: Range, stated: Sequence[Quantity]) -> list[Problem]:
    """Another sentence that does nothing but state a value outside the vacancy's bounds."""
    for quantity in stated:
        sentence = quantity.sentence
        if not sentence.says_only(_OF_HOURS) or sum(1 for _ in read_quantities(sentence)) > 1:
            continue
        low, high = quantity.bounds.low, quantity.bounds.high
        above = low is not None and expected.high is not None and low > expected.high
        below = high is not None and expected.low is not None and high < expected.low
        if above or below:
            return [Problem.wrong(field, expected, f"also {quantity.bounds}", "conflicting")]
    return []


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
    return [quantity for sentence in sentences for quantity in read_quantities(sentence) if _are_hours(quantity)]


def _are_hours(quantity: Quantity) -> bool:
    if quantity.unit is None:
        named = reaches(quantity.before(5), {"hours", "weekly_hours"}, _LABEL_GAP)
        if not named or not all(
            term.tags and not term.tags & {"other", "topic", "clock"} for term in quantity.after(1)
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
    return [quantity for sentence in sentences for quantity in read_quantities(sentence) if _is_workload(quantity)]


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


def _check_schedule(expected: Schedule, sentences: Sequence[Sentence], implied: bool) -> list[Problem]:
    mentions = [mention for sentence in sentences for mention in read_schedules(sentence)]
    stated = [schedule for schedule, _, negated in mentions if not negated]
    leading_ones = {schedule for schedule, first, negated in mentions if first and not negated}
    denied = {schedule for schedule, _, negated in mentions if negated}
    if expected in leading_ones or (expected is Schedule.EITHER and set(stated) >= _SCHEDULES):
        return []
    if expected in denied:
        return [Problem.wrong("schedule", expected, f"not {expected}", "negated")]
    if stated:
        return [Problem.wrong("schedule", expected, stated[0])]
    return [] if implied else [Problem.missing("schedule", expected)]


def read_schedules(sentence: Sentence) -> Iterator[tuple[Schedule, bool, bool]]:
    """Each mention, whether it is the sentence's first (a later one is an aside), and whether it is negated."""
    first = True
    for index, term in enumerate(sentence.terms):
        named = term.tags & _SCHEDULES
        if not named or is_basis(sentence, index):
            continue
        following = sentence.after(index, 7)
        offered = "or" in leading(following, {"or", "filler", "job", "comma", "in", "to"}) or any(
            term.tags & {"and", "comma"} for term in following[:1]
        )
        over = {"or", "and", "filler", "job", "comma", "in", "to"}
        both = len(named) == 2 or (offered and reaches(following, _SCHEDULES - named, over, spare=1))
        if both and "comma" in sentence.tags_at(index + 1) and "possible" in sentence.tags:
            both = len(named) == 2
        negated = sentence.negated(index)
        yield Schedule.EITHER if both else Schedule(min(named)), first, negated
        first = first and negated
