"""Translate so that every fact comes out, and the wording is sound: by other attempts, and at last piece by piece."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import cast

from joblingua.languages import GERMAN
from joblingua.text.documents import Segment
from joblingua.text.masking import PLACEHOLDER
from joblingua.text.truecasing import capitalise_start
from joblingua.text.words import WORD
from joblingua.translator.concatenation import translate_documents
from joblingua.translator.engines.interface import SEPARATOR, BeamSearching, Engine
from joblingua.translator.guards import attempts
from joblingua.translator.guards.attempts import Attempt, Way
from joblingua.translator.guards.faults import Fault, wording_faults
from joblingua.translator.guards.guarded import Guarded, keeps_facts
from joblingua.translator.guards.meaning import Verifier

MOST_RETRIES = 3
WIDE_BEAM = 4

_FOR_A_COPY = (attempts.with_lead_in, attempts.in_clauses_with_lead_in, attempts.with_other_beam)
_FOR_A_GAP = (attempts.in_clauses, attempts.with_lead_in, attempts.with_other_beam)
WAYS: dict[Fault, tuple[Way, ...]] = {
    Fault.FACTS: (attempts.whole, attempts.with_facts_shown, attempts.in_clauses, attempts.with_lead_in),
    Fault.COPIED: _FOR_A_COPY,
    Fault.WRONG_LANGUAGE: _FOR_A_COPY,
    Fault.MEANING: _FOR_A_COPY,
    Fault.LOOPING: _FOR_A_GAP,
    Fault.CUT_SHORT: _FOR_A_GAP,
    Fault.PAY_TERMS: _FOR_A_GAP,
    Fault.CHANGED_TERMS: _FOR_A_GAP,
}
# An English sentence is better than an invented one, and any sentence is better than a lost fact.
HARM = {Fault.FACTS: 100, Fault.LOOPING: 2, Fault.MEANING: 2}

# The words between two facts, without the signs and spaces at their edges.
_PIECE = re.compile(r"<ph\d+>|([^\W\d_](?:(?:(?!<ph\d+>).)*[^\W\d_])?)(?<!<ph)")


@dataclass(frozen=True)
class Outcome:
    german: Segment
    own: Segment
    """The model's first try, which may have lost placeholders or numbers."""
    pieced: bool = False
    untranslated: tuple[str, ...] = ()
    """Pieces that stay in the source language, since the model put a number or a currency into them."""
    faults: tuple[Fault, ...] = ()
    """What is wrong with the wording of the best attempt."""
    source: str = ""
    """The masked sentence that `german` translates."""


@dataclass(frozen=True)
class _Draft:
    attempt: Attempt
    german: str
    faults: tuple[Fault, ...]

    @property
    def harm(self) -> int:
        return sum(HARM.get(fault, 1) for fault in self.faults)

    @property
    def segment(self) -> Segment:
        return replace(self.attempt.source, text=self.german)


@dataclass
class _Work:
    sentence: Guarded
    was_joined: bool
    """Whether the first attempt may have shared its input with a neighbour. Then it is worth making again alone."""
    drafts: list[_Draft] = field(default_factory=list)

    @property
    def best(self) -> _Draft:
        """The earliest of the least harmful, so that a retry has to be better to count."""
        return min(self.drafts, key=lambda draft: draft.harm)

    def next_attempt(self, has_other_beam: bool) -> Attempt | None:
        """The first way against the worst fault that gives the model something new."""
        tried = {(draft.attempt.inputs, draft.attempt.other_beam) for draft in self.drafts[self.was_joined :]}
        everything = Fault.FACTS in self.drafts[0].faults
        for way in WAYS[self.best.faults[0]] if self.best.faults else ():
            attempt = way(self.sentence, everything)
            if (attempt.inputs, attempt.other_beam) not in tried and (has_other_beam or not attempt.other_beam):
                return attempt
        return None


def translate_guarded(
    engine: Engine, documents: Sequence[Sequence[Guarded]], language: str, verifier: Verifier | None = None
) -> list[Outcome]:
    """An outcome for each sentence of each document, in one list."""
    joins = engine.joins(f"a {SEPARATOR} a", language)
    works = [_Work(sentence, joins) for document in documents for sentence in document]
    firsts = [[attempts.whole(sentence, False) for sentence in document] for document in documents]
    inputs = [[text for attempt in document for text in attempt.inputs] for document in firsts]
    outputs = [text for document in translate_documents(engine, inputs, language, GERMAN) for text in document]
    _judge(list(zip(works, (attempt for document in firsts for attempt in document), strict=True)), outputs, verifier)

    faulty = [work for work in works if work.best.faults]
    other = _with_other_beam(engine) if faulty else None
    for _ in range(MOST_RETRIES):
        retries = [(work, attempt) for work in faulty if (attempt := work.next_attempt(other is not None))]
        for model, other_beam in ((engine, False), (other, True)):
            chosen = [(work, attempt) for work, attempt in retries if attempt.other_beam == other_beam]
            if model and chosen:
                texts = [text for _, attempt in chosen for text in attempt.inputs]
                _judge(chosen, model.translate(texts, language, GERMAN), verifier)

    broken = [work.sentence.hiding(everything=True)[0] for work in faulty if Fault.FACTS in work.best.faults]
    pieces = [piece for segment in broken for piece in _PIECE.findall(segment.text) if len(piece) > 1]
    translated = dict(zip(pieces, engine.translate(pieces, language, GERMAN), strict=True))
    return [_outcome(work, translated) for work in works]


def _with_other_beam(engine: Engine) -> Engine | None:
    """Greedy search copies less than a beam does, and a beam loops less."""
    if not hasattr(engine, "with_beam"):  # `isinstance` would not see what a wrapper forwards.
        return None
    searching = cast(BeamSearching, engine)
    return searching.with_beam(1 if searching.decoding.beam > 1 else WIDE_BEAM)


def _judge(tries: list[tuple[_Work, Attempt]], outputs: list[str], verifier: Verifier | None) -> None:
    """Give each sentence the draft that its share of the outputs makes."""
    waiting = iter(outputs)
    drafts = [_draft(work.sentence, attempt, list(islice(waiting, len(attempt.inputs)))) for work, attempt in tries]
    if verifier:
        unchecked = [
            index for index, draft in enumerate(drafts) if not draft.faults or draft.harm < HARM[Fault.MEANING]
        ]
        pairs = [(drafts[index].attempt.source.text, drafts[index].german) for index in unchecked]
        for index, agrees in zip(unchecked, verifier.agree(pairs), strict=True):
            if not agrees:
                drafts[index] = replace(drafts[index], faults=(Fault.MEANING, *drafts[index].faults))
    for (work, _), draft in zip(tries, drafts, strict=True):
        work.drafts.append(draft)


def _draft(sentence: Guarded, attempt: Attempt, outputs: list[str]) -> _Draft:
    source, german = attempt.source.text, attempt.assemble(outputs)
    if not attempt.inputs:
        return _Draft(attempt, german, ())
    # A translation without words would drop the sentence without a trace.
    if not (WORD.search(german) and sentence.is_kept_in(source, german, attempt.hidden)):
        return _Draft(attempt, german or " ".join(outputs), (Fault.FACTS,))
    return _Draft(attempt, german, tuple(wording_faults(source, german, sentence.language, sentence.has_amount)))


def _outcome(work: _Work, pieces: dict[str, str]) -> Outcome:
    best, own = work.best, work.drafts[0].segment
    if Fault.FACTS in best.faults:
        return _pieced(work.sentence.hiding(everything=True)[0], pieces, work.sentence.language, own)
    return Outcome(best.segment, own, faults=best.faults, source=best.attempt.source.text)


def _pieced(segment: Segment, translated: dict[str, str], language: str, own: Segment) -> Outcome:
    untranslated = []

    def translate(match: re.Match[str]) -> str:
        if match[1] not in translated:
            return match[0]
        german = translated[match[1]].strip(" .!?")
        is_sound = WORD.search(german) and keeps_facts(match[1], german, [], language)
        if not is_sound or Fault.LOOPING in wording_faults(match[1], german, language, has_amount=False):
            untranslated.append(match[1])
            return match[0]
        return capitalise_start(german) if not match.start() and match[1][0].isupper() else german

    text = _PIECE.sub(translate, segment.text)
    pieced = bool(PLACEHOLDER.search(text))
    return Outcome(replace(segment, text=text), own, pieced, tuple(untranslated), source=segment.text)
