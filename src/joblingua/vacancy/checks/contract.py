"""Which contract a text offers, and which it rules out."""

from collections.abc import Sequence

from joblingua.vacancy.fields import Contract, Vacancy
from joblingua.vacancy.problems import Problem
from joblingua.vacancy.reading.contract import (
    KINDS,
    SCHEDULES,
    read_contracts,
)
from joblingua.vacancy.reading.sentences import Sentence

_OPPOSITES = {Contract.TEMPORARY: Contract.PERMANENT, Contract.PERMANENT: Contract.TEMPORARY}


def check_contract(vacancy: Vacancy, sentences: Sequence[Sentence], strict: bool) -> list[Problem]:
    expected = vacancy.contract
    if expected is None:
        return []
    offer = read_contracts(sentences)
    offered = offer.offered
    if expected is Contract.TEMPORARY and Contract.TEMPORARY_TO_PERMANENT in offered:
        return [Problem.wrong("contract", expected, Contract.TEMPORARY_TO_PERMANENT)]
    if expected in offered:
        return _conflicts(expected, sentences)
    if expected in offer.denied:
        return [Problem.wrong("contract", expected, f"not {expected}", "negated")]
    if offered:
        return [Problem.wrong("contract", expected, offered[0])]
    return [] if _OPPOSITES.get(expected) in offer.denied else [Problem.missing("contract", expected)]


def _conflicts(expected: Contract, sentences: Sequence[Sentence]) -> list[Problem]:
    """Another sentence that does nothing but deny the contract, or offer its opposite."""
    if expected not in _OPPOSITES:
        return []
    for sentence in sentences:
        if not sentence.says_only(KINDS | SCHEDULES | {"duration", "negation", "refused"}):
            continue
        offer = read_contracts([sentence])
        if expected in offer.denied and expected not in offer.offered:
            return [Problem.wrong("contract", expected, f"also not {expected}", "conflicting")]
        if offer.offered == (_OPPOSITES[expected],) and offer.offered[0] in sentence.tags:
            return [Problem.wrong("contract", expected, f"also {offer.offered[0]}", "conflicting")]
    return []
