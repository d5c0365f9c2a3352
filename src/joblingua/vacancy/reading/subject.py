"""Tell this job's contract from those of other people: `you train our interns`."""

from collections.abc import Sequence

from joblingua.vacancy.reading.contract import KINDS
from joblingua.vacancy.reading.sentences import Sentence, clause, reaches
from joblingua.vacancy.reading.vocabulary import NO_TAGS


def without_others(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences, with the words for other people's contracts as unknown words."""
    return [_without_others(sentence) if sentence.tags & KINDS else sentence for sentence in sentences]


def _without_others(sentence: Sentence) -> Sentence:
    terms = [
        term._replace(tags=NO_TAGS) if term.tags & KINDS and _is_of_others(sentence.context, index) else term
        for index, term in enumerate(sentence.terms)
    ]
    return sentence if terms == list(sentence.terms) else sentence.with_terms(terms)


def _is_of_others(sentence: Sentence, index: int) -> bool:
    if "people" in sentence.tags_at(index + 1) and not sentence.near(index, {"hiring"}, before=5):
        return True
    before = sentence.before(index, 6)
    # In `you lead the team as a permanent employee` the contract is the reader's again.
    own = reaches(before, {"as", "job", "colon"}, {"filler"}) or "job" in sentence.tags_at(index + 1)
    if not own and reaches(before, {"supervising"}, KINDS | {"filler", "you", "and", "comma"}, spare=2):
        return not any(term.tags & {"in"} for term in before[:2])
    in_the_past = any("background" in term.tags for term in clause(before[:4])) and not own
    return (
        in_the_past
        and bool(sentence.tags_at(index) & {"internship", "apprenticeship", "student"})
        and not (sentence.near(index, {"this_job", "hiring"}, before=10, after=2))
    )
