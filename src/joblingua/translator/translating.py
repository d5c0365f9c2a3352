"""Translate whole ads into German, with their layout, their facts and their glossary terms."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from joblingua.languages import GERMAN
from joblingua.text.documents import Segment, join_document
from joblingua.text.masking import PLACEHOLDER, unmask
from joblingua.translator.engines.interface import Engine
from joblingua.translator.glossary import Glossary, Match
from joblingua.translator.guards.facts import Fact
from joblingua.translator.guards.guarded import Guarded, changed_pay_terms, keeps_facts
from joblingua.translator.guards.repair import Outcome, translate_guarded
from joblingua.translator.languages import sentence_languages

Constrain = Callable[[Segment, list[Match], str], str | None]
"""Translates a segment so that it holds its terms, or returns None where it cannot."""

QUOTED_CHARACTERS = 80


@dataclass(frozen=True)
class AdWarning:
    kind: str
    message: str


@dataclass(frozen=True)
class Sentence:
    """One segment in German."""

    german: Segment
    facts: tuple[Fact, ...] = ()
    own: str = ""
    """The model's first try with its placeholders filled, before any repair."""
    warnings: tuple[AdWarning, ...] = ()
    searched: bool = False
    """Whether constrained search made it."""


@dataclass(frozen=True)
class Translation:
    sentences: tuple[Sentence, ...]
    """One for each segment of the source."""

    @property
    def segments(self) -> tuple[Segment, ...]:
        return tuple(sentence.german for sentence in self.sentences)

    @property
    def text(self) -> str:
        return join_document(self.segments)

    @property
    def warnings(self) -> tuple[AdWarning, ...]:
        return tuple(dict.fromkeys(warning for sentence in self.sentences for warning in sentence.warnings))


@dataclass(frozen=True)
class AdTranslator:
    """Glossary terms are enforced by `constrain` if it is given, and otherwise by placeholders."""

    engine: Engine
    glossary: Glossary = field(default_factory=Glossary)
    constrain: Constrain | None = None
    swiss_spelling: bool = False

    def translate(self, ads: Sequence[Sequence[Segment]], language: str) -> list[Translation]:
        """Translate ads that are mostly in one language. Each sentence goes by its own, and German ones pass."""
        languages = [sentence_languages(ad, language) for ad in ads]
        done = [[Sentence(segment) for segment in ad] for ad in ads]
        for source in sorted({code for codes in languages for code in codes} - {GERMAN}):
            places = [[index for index, code in enumerate(codes) if code == source] for codes in languages]
            documents = [[ad[index] for index in indices] for ad, indices in zip(ads, places, strict=True)]
            sentences = self._translate(documents, source)
            for results, indices in zip(done, places, strict=True):
                for index in indices:
                    results[index] = next(sentences)
        return [Translation(tuple(sentences)) for sentences in done]

    def _translate(self, documents: list[list[Segment]], language: str) -> Iterator[Sentence]:
        if language not in self.engine.languages:
            warning = AdWarning("other_language", f"A part is in {language}, which the model lacks, and stays so.")
            yield from (Sentence(segment, warnings=(warning,)) for document in documents for segment in document)
            return
        knows = partial(self.engine.knows, source=language)
        guarded = [[Guarded.of(s, language, knows, self.glossary) for s in document] for document in documents]
        searched = [[(sentence, self._search(sentence)) for sentence in document] for document in guarded]
        waiting = [[sentence for sentence, german in document if not german] for document in searched]
        outcomes = iter(translate_guarded(self.engine, waiting, language))
        for sentence, german in (pair for document in searched for pair in document):
            outcome = Outcome(german, german) if german else next(outcomes)
            yield Sentence(
                german=sentence.finish(outcome.german, self.swiss_spelling),
                facts=sentence.facts,
                own=_filled(outcome.own) if sentence.facts else "",
                warnings=tuple(_warnings(sentence, outcome)),
                searched=bool(german),
            )

    def _search(self, sentence: Guarded) -> Segment | None:
        terms = [fact.german for fact in sentence.facts if fact.kind == "term"]
        if not (self.constrain and terms):
            return None
        segment, hidden = sentence.hiding(but="term")
        matches = self.glossary.find(segment.text, sentence.language)
        german = [match.german for match in matches] == terms and self.constrain(segment, matches, sentence.language)
        sound = german and keeps_facts(segment.text, german, hidden, sentence.language)
        return replace(segment, text=german) if german and sound else None


def _filled(segment: Segment) -> str:
    """Unlike `unmask`, this does not bring a lost value back."""
    values = dict(enumerate(segment.masks, 1))
    return PLACEHOLDER.sub(lambda match: values.pop(int(match[1]), ""), segment.text)


def _warnings(sentence: Guarded, outcome: Outcome) -> Iterator[AdWarning]:
    def quoted(text: str) -> str:
        return f'"{text}"' if len(text) <= QUOTED_CHARACTERS else f'"{text[:QUOTED_CHARACTERS]}…"'

    if outcome.pieced:
        facts = ", ".join(outcome.german.masks)
        message = f"To keep {quoted(facts)}, {quoted(sentence.text)} was translated in pieces. Check the word order."
        yield AdWarning("pieced", message)
    for piece in outcome.untranslated:
        yield AdWarning("untranslated", f"{quoted(piece)} stays as it is: the model dropped it or added a number.")
    if any(fact.kind == "amount" for fact in sentence.facts):
        german = unmask(outcome.german.text, outcome.german.masks)
        if changed := changed_pay_terms(sentence.text, german, sentence.language):
            message = f"{quoted(sentence.text)} and its translation differ in: {', '.join(changed)}. Check the pay."
            yield AdWarning("pay_terms", message)
