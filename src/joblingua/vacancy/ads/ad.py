"""A whole ad, and what it says of its own job. `extract` and `audit` both read it so."""

import re
from dataclasses import replace
from functools import cached_property

from joblingua.vacancy.ads.contract import job_contracts, settled_contract
from joblingua.vacancy.ads.cues import cued_text
from joblingua.vacancy.ads.pay import Salary, job_pay
from joblingua.vacancy.ads.time import denied_schedules, job_hours, job_schedules, job_workloads
from joblingua.vacancy.fields import Contract, Range, Schedule
from joblingua.vacancy.reading.contract import Offer
from joblingua.vacancy.reading.places import Place, is_well_known, read_places
from joblingua.vacancy.reading.remote import Mode, read_modes
from joblingua.vacancy.reading.sentences import plain_text, read_plain_sentences
from joblingua.vacancy.reading.statement import Force, Statement
from joblingua.vacancy.reading.subject import without_others
from joblingua.vacancy.reading.vocabulary import guess_language

_ADDRESS = re.compile(r"https?://\S+")
_TRAINEES = (Contract.INTERNSHIP, Contract.APPRENTICESHIP)
_PARTS_A_TITLE = frozenset({"open", "close", "dash", "comma", "or", "and"})
_SAMPLED_CHARACTERS = 3000


class Ad:
    """Each kind of statement is read when it is first asked for, in the order of the text, the title first."""

    def __init__(self, text: str, title: str = "", language: str | None = None) -> None:
        title, text = plain_text(title), _ADDRESS.sub("", plain_text(text))
        self.text = f"{title}\n{text}"
        sample = self.text[:_SAMPLED_CHARACTERS].lower().split()
        self.language = guess_language(sample) or language
        heading = read_plain_sentences(title, self.language)
        body = read_plain_sentences(cued_text(text, self.language), self.language)
        self._titles = len(heading)
        self._sentences = [*heading, *body]

    @cached_property
    def pay(self) -> list[Statement[Salary]]:
        settled = settled_contract(self.contracts)
        return job_pay(self._sentences, is_trainee=settled is not None and settled[0] in _TRAINEES)

    @cached_property
    def hours(self) -> list[Statement[Range]]:
        return job_hours(self._sentences)

    @cached_property
    def workloads(self) -> list[Statement[Range]]:
        return job_workloads(self._sentences, self._titles)

    @cached_property
    def schedules(self) -> list[Statement[Schedule]]:
        return job_schedules(self._sentences, self._titles)

    @cached_property
    def denied_schedules(self) -> list[Statement[Schedule]]:
        return denied_schedules(self._sentences)

    @cached_property
    def contracts(self) -> list[Statement[Offer]]:
        return job_contracts(without_others(self._sentences), self._titles)

    @cached_property
    def places(self) -> list[Statement[Place]]:
        in_title = read_places(self._sentences[: self._titles])
        return [*map(_as_in_title, in_title), *read_places(self._sentences[self._titles :], every_mention=False)]

    @cached_property
    def modes(self) -> list[Statement[Mode]]:
        return read_modes(self._sentences)


def _as_in_title(said: Statement[Place]) -> Statement[Place]:
    """A town that a title sets apart is the job's: `Cook in Leeds`, `Cook (Leeds)`. A village needs the `in`."""
    sentence = said.sentence
    before = sentence.tags_at(said.first - 1)
    starts = before & {"in", "workplace"} or (before & _PARTS_A_TITLE and is_well_known(said.value, sentence.language))
    ends = said.last + 1 == len(sentence.terms) or sentence.tags_at(said.last + 1) & _PARTS_A_TITLE
    return replace(said, force=max(said.force, Force.LIKELY)) if starts and ends else said
