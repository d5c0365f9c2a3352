"""Which contract a text offers, and which it rules out."""

from collections.abc import Sequence
from dataclasses import dataclass

from joblingua.vacancy.fields import Contract
from joblingua.vacancy.reading.hours import SCHEDULES
from joblingua.vacancy.reading.sentences import Sentence, clause, reaches

KINDS = frozenset(map(str, Contract))


@dataclass(frozen=True)
class Offer:
    """Contracts in the order of the text."""

    offered: tuple[Contract, ...]
    denied: tuple[Contract, ...]


def read_contracts(sentences: Sequence[Sentence]) -> Offer:
    offered: dict[Contract, None] = {}
    denied: dict[Contract, None] = {}
    for sentence in sentences:
        if not sentence.tags & (KINDS | {"duration"}):
            continue
        mentions = [(index, kind) for index in range(len(sentence.terms)) if (kind := _contract_at(sentence, index))]
        negated = {index for index, _ in mentions if sentence.negated(index)}
        denied |= dict.fromkeys(kind for index, kind in mentions if index in negated)
        if "but" not in sentence.tags and any(kind is Contract.TEMPORARY and i in negated for i, kind in mentions):
            # The length in `no temporary contract of six months` is denied with it.
            negated |= {index for index, _ in mentions if "duration" in sentence.tags_at(index)}
        offered |= dict.fromkeys(_combine(sentence, [mention for mention in mentions if mention[0] not in negated]))
    if Contract.PERMANENT in denied:
        denied[Contract.TEMPORARY_TO_PERMANENT] = None
    return Offer(tuple(offered), tuple(denied))


def _contract_at(sentence: Sentence, index: int) -> Contract | None:
    tags = sentence.terms[index].tags
    if kinds := tags & KINDS:
        return Contract(max(kinds)) if "vague" not in tags or _describes_job(sentence, index) else None
    return Contract.TEMPORARY if "duration" in tags and _is_term_of_job(sentence, index) else None


def _describes_job(sentence: Sentence, index: int) -> bool:
    """`a permanent, full-time role` and `the role is permanent`, but not `permanent education`."""
    following = sentence.after(index, 4)
    if reaches(following, {"job"}, SCHEDULES | KINDS | {"comma", "or", "and", "duration"}, spare=1):
        return True
    before = sentence.before(index, 3)
    if before and "job" not in before[0].tags and reaches(before, {"job"}, {"copula", "colon", "negation"}):
        return True
    if any(term.tags & {"pay", "other"} for term in before[:1]):
        return False
    if following and not following[0].tags - {"pay", "other", "topic", "hours", "gross", "workplace"}:
        return False
    alone = len(sentence.terms) <= 6 and all(term.tags for term in before)
    return alone or bool(sentence.tags & (SCHEDULES | {"job", "prospect", "later", "after", "duration"}))


def _is_term_of_job(sentence: Sentence, index: int) -> bool:
    """`a contract for 12 months` and `a 6-month contract`, but not `a job after 2 years of study`."""
    if reaches(sentence.before(index, 2), {"after", "from"}, {"filler"}):
        return False
    if reaches(sentence.after(index, 3), {"other", "topic", "required"}, {"filler", "open"}, spare=1):
        return False
    over = SCHEDULES | {"filler", "colon", "open", "starting"}
    after = sentence.after(index, 2)
    return reaches(sentence.before(index, 7), {"job"}, over) or reaches(after, {"job"}, SCHEDULES)


def _combine(sentence: Sentence, mentions: Sequence[tuple[int, Contract]]) -> list[Contract]:
    """What the mentions of one sentence add up to."""
    kinds = [kind for _, kind in mentions]
    fixed = [index for index, kind in mentions if kind is Contract.TEMPORARY]
    lasting = [index for index, kind in mentions if kind is Contract.PERMANENT]
    later = Contract.TEMPORARY_TO_PERMANENT in kinds or any(_is_prospect(sentence, index) for index in lasting)
    if special := [kind for kind in kinds if kind in (Contract.INTERNSHIP, Contract.FREELANCE)]:
        # These end by nature, so their length or what may follow them makes no other contract of them.
        named = any(not sentence.tags_at(index) & {"vague", "duration"} for index in fixed)
        return special + [Contract.TEMPORARY] * named + [Contract.PERMANENT] * (bool(lasting) and not later)
    if fixed and lasting and not later:
        start, end = sorted((fixed[0], lasting[0]))
        between = sentence.terms[start + 1 : end]
        listed = len(between) == 1 and between[0].tags & {"comma", "and"}
        if listed or any("or" in term.tags for term in between):
            return kinds
        later = fixed[0] < lasting[0] or "starting" in sentence.tags
        return [Contract.TEMPORARY_TO_PERMANENT if later else Contract.PERMANENT]
    return [Contract.TEMPORARY_TO_PERMANENT] if later else kinds


def _is_prospect(sentence: Sentence, index: int) -> bool:
    """Whether the permanent contract at `index` is only held out for later."""
    before, after = sentence.before(index, 16), sentence.after(index, 9)
    if any("immediate" in term.tags for term in (*clause(before[:5]), *clause(after[:5]))):
        return False
    if any(term.tags & {"prospect", "possible"} for term in clause(before)):
        return True
    if any(_is_later(sentence, other) for other in range(index - len(before), index)):
        return True
    if any("possible" in term.tags for term in clause(after)):
        return True
    return any(_is_later(sentence, index + 1 + offset) for offset in range(len(clause(after))))


def _is_later(sentence: Sentence, index: int) -> bool:
    """`then`, or `after a year`, but not `after your application`."""
    tags = sentence.tags_at(index)
    waits = {"duration", "topic", "temporary", "internship"}
    return "later" in tags or ("after" in tags and reaches(sentence.after(index, 5), waits, {"filler"}, spare=2))
