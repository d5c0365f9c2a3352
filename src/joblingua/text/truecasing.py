"""Give words their usual letter case: by part of speech, or by what a corpus shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from joblingua.errors import InputError
from joblingua.languages import language_table
from joblingua.text.words import WORD

LONGEST_ABBREVIATION = 4
FEWEST_WORDS_TO_JUDGE = 4


def is_lower_cased(document: str) -> bool:
    """Whether a document has lost its capitals. A few words, such as a skill, may simply have none."""
    return document.islower() and len(WORD.findall(document)) >= FEWEST_WORDS_TO_JUDGE


def is_shouted(segment: str) -> bool:
    """Whether a segment is in capitals. One short word alone may be an abbreviation."""
    words = WORD.findall(segment)
    return "".join(words).isupper() and (len(words) > 1 or len(words[0]) > LONGEST_ABBREVIATION)


def capitalise_start(text: str) -> str:
    word = WORD.search(text)
    if word is None or not word[0].islower() or any(map(str.isalnum, text[: word.start()])):
        return text
    return text[: word.start()] + word[0][0].title() + text[word.start() + 1 :]


def _capitalised_parts_of_speech(language: str) -> list[str]:
    return list(language_table(language, "language.toml")["text"]["capitalised_parts_of_speech"])


@dataclass(frozen=True)
class Truecaser:
    """Each word's commonest form inside a sentence."""

    forms: Mapping[str, str]
    capital_nouns: bool
    """Where nouns are capitalised, a capital inside a sentence carries meaning."""

    @classmethod
    def learn(cls, language: str, segments: Iterable[str]) -> "Truecaser":
        inside: Counter[str] = Counter()
        for segment in segments:
            if not segment.isupper():
                # A capital at the start says nothing of the word, but a small letter does.
                words = WORD.findall(segment)
                inside.update(words if words and words[0].islower() else words[1:])
        by_word: defaultdict[str, list[str]] = defaultdict(list)
        for form in sorted(inside, reverse=True):
            by_word[form.lower()].append(form)
        forms = {word: max(spellings, key=inside.__getitem__) for word, spellings in sorted(by_word.items())}
        return cls(forms, "NOUN" in _capitalised_parts_of_speech(language))

    def restore(self, segment: str) -> str:
        """A lower-cased segment with its capitals back."""
        return capitalise_start(WORD.sub(lambda word: self.forms.get(word[0], word[0]), segment))

    def normalise(self, segment: str) -> str:
        """Undo the capitals that only mark a sentence's start or a heading, so that a model meets one form a word."""
        first = WORD.search(segment)
        shouted = is_shouted(segment)

        def usual(match: re.Match[str]) -> str:
            word = match[0]
            if word.islower():
                return word
            if word.isupper() and len(word) > 1:
                if len(word) <= LONGEST_ABBREVIATION:
                    return self.forms.get(word.lower(), word) if shouted else word
                return self.forms.get(word.lower(), word.capitalize() if self.capital_nouns else word.lower())
            if self.capital_nouns and first and match.start() > first.start():
                return word
            return self.forms.get(word.lower(), word)

        return WORD.sub(usual, segment)


class TaggingTruecaser:
    """The thesis's method: capitalise proper nouns, and in German nouns too, as a spaCy pipeline tags them."""

    def __init__(self, language: str, pipeline: str) -> None:
        import spacy

        try:
            self._nlp: Any = spacy.load(pipeline)
        except (OSError, ValueError) as error:
            raise InputError(
                f"The spaCy pipeline {pipeline!r} cannot be loaded. Install it, or give its folder."
            ) from error
        self._capitalised = _capitalised_parts_of_speech(language)

    def restore(self, segment: str) -> str:
        starts = {token.idx for token in self._nlp(segment) if token.pos_ in self._capitalised}
        return capitalise_start(
            WORD.sub(lambda word: word[0].capitalize() if word.start() in starts else word[0], segment)
        )
