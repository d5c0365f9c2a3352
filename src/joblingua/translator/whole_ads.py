"""Translate whole ads into German, with their layout, contact details and glossary terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from joblingua.tally import Tally
from joblingua.text.documents import Segment, join_document
from joblingua.text.masking import PLACEHOLDER
from joblingua.text.words import WORD
from joblingua.translator.ads import GERMAN, Ad
from joblingua.translator.concatenation import translate_documents
from joblingua.translator.engine import Engine
from joblingua.translator.glossary import Glossary, Match, protect_terms

Constrain = Callable[[Segment, list[Match], str], str | None]
"""Translates a segment so that it holds its terms, or returns None where it cannot."""


@dataclass(frozen=True)
class Translation:
    segments: tuple[Segment, ...]
    """German and still masked, one for each segment of the source."""

    @property
    def text(self) -> str:
        return join_document(self.segments)

    @property
    def misplaced(self) -> list[str]:
        """Contact details and terms whose placeholder the model lost. They stand at the end of their sentence."""
        return [
            value
            for segment in self.segments
            for number, value in enumerate(segment.masks, 1)
            if str(number) not in PLACEHOLDER.findall(segment.text)
        ]


@dataclass(frozen=True)
class AdTranslator:
    """Glossary terms are enforced by `constrain` if it is given, and otherwise by placeholders."""

    engine: Engine
    glossary: Glossary = field(default_factory=Glossary)
    constrain: Constrain | None = None

    def translate(self, ads: Sequence[Sequence[Segment]], language: str) -> list[Translation]:
        """Translate ads of one language. German ones pass through."""
        if language == GERMAN:
            return [Translation(tuple(ad)) for ad in ads]
        prepared = [[self._prepare(segment, language) for segment in ad] for ad in ads]
        waiting = [[segment.text for segment, done in ad if not done] for ad in prepared]
        translations = []
        for ad, texts in zip(
            prepared, map(iter, translate_documents(self.engine, waiting, language, GERMAN)), strict=True
        ):
            # An empty translation would drop the sentence without a trace.
            segments = (s if done else replace(s, text=next(texts) or s.text) for s, done in ad)
            translations.append(Translation(tuple(segments)))
        return translations

    def translate_ads(self, ads: Sequence[Ad]) -> tuple[list[Ad], Tally]:
        """The ads, in any mix of languages, with German segments in place of their own."""
        tally, german = Tally(kept=len(ads)), list(ads)
        for language in {ad.language for ad in ads}:
            chosen = {index: ad.segments for index, ad in enumerate(ads) if ad.language == language}
            for index, translation in zip(chosen, self.translate(list(chosen.values()), language), strict=True):
                german[index] = replace(ads[index], segments=translation.segments)
                tally.note("placeholders", sum(len(segment.masks) for segment in translation.segments))
                tally.note("placeholders lost and appended", len(translation.misplaced))
        return german, tally

    def _prepare(self, segment: Segment, language: str) -> tuple[Segment, bool]:
        """The segment as the engine should get it, or as it stays, and which of the two."""
        if matches := self.glossary.find(segment.text, language):
            if self.constrain and (german := self.constrain(segment, matches, language)):
                return replace(segment, text=german), True
            segment = protect_terms(segment, matches)
        return segment, not WORD.search(segment.text)
