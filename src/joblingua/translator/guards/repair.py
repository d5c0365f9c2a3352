"""Translate so that every fact comes out: by a second try where needed, and at last piece by piece."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from joblingua.text.documents import Segment
from joblingua.text.masking import PLACEHOLDER
from joblingua.text.truecasing import capitalise_start
from joblingua.text.words import WORD
from joblingua.translator.concatenation import translate_documents
from joblingua.translator.engines.interface import Engine
from joblingua.translator.guards.guarded import Guarded, keeps_facts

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


def translate_guarded(engine: Engine, documents: Sequence[Sequence[Guarded]], language: str) -> list[Outcome]:
    """An outcome for each sentence of each document, in one list."""
    sentences = [sentence for document in documents for sentence in document]
    masked = [[sentence.hiding()[0] for sentence in document] for document in documents]
    worded = [[segment.text for segment in document if WORD.search(segment.text)] for document in masked]
    texts = (text for document in translate_documents(engine, worded, language, "de") for text in document)
    firsts = [replace(s, text=next(texts)) if WORD.search(s.text) else s for document in masked for s in document]
    outcomes = [Outcome(first, first) for first in firsts]

    faulty = [index for index, sentence in enumerate(sentences) if not _is_sound(sentence, firsts[index].text, False)]
    hidden = {index: sentences[index].hiding(everything=True)[0] for index in faulty}
    seconds = engine.translate([segment.text for segment in hidden.values()], language, "de")
    for index, text in zip(faulty, seconds, strict=True):
        if _is_sound(sentences[index], text, True):
            outcomes[index] = Outcome(replace(hidden.pop(index), text=text), firsts[index])

    pieces = [piece for segment in hidden.values() for piece in _PIECE.findall(segment.text) if len(piece) > 1]
    translated = dict(zip(pieces, engine.translate(pieces, language, "de"), strict=True))
    for index, segment in hidden.items():
        outcomes[index] = _pieced(segment, translated, language, firsts[index])
    return outcomes


def _is_sound(sentence: Guarded, german: str, everything: bool) -> bool:
    source, facts = sentence.hiding(everything)
    # A translation without words would drop the sentence without a trace.
    has_words = bool(WORD.search(german)) or not WORD.search(source.text)
    return has_words and keeps_facts(source.text, german, facts, sentence.language)


def _pieced(segment: Segment, translated: dict[str, str], language: str, own: Segment) -> Outcome:
    untranslated = []

    def translate(match: re.Match[str]) -> str:
        if match[1] not in translated:
            return match[0]
        german = translated[match[1]].strip(" .!?")
        if not WORD.search(german) or not keeps_facts(match[1], german, [], language):
            untranslated.append(match[1])
            return match[0]
        return capitalise_start(german) if not match.start() and match[1][0].isupper() else german

    text = _PIECE.sub(translate, segment.text)
    return Outcome(replace(segment, text=text), own, bool(PLACEHOLDER.search(text)), tuple(untranslated))
