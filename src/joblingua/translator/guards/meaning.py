"""Whether a translation says what its source does, as a multilingual sentence encoder sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from joblingua.text.masking import PLACEHOLDER
from joblingua.text.truecasing import is_shouted
from joblingua.text.words import WORD

LEAST_SIMILARITY = 0.65
"""Chosen for the default encoder, by `benchmarks/translation_meaning.py`."""


@dataclass(frozen=True)
class Verifier:
    encode: Callable[[Sequence[str]], Any]
    """Gives a matrix with a row of length one for each text."""
    least: float = LEAST_SIMILARITY

    def agree(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """For each masked sentence and its translation, whether they mean about the same."""
        return [similarity >= self.least for similarity in self.similarities(pairs)]

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        worded = [(_words(source), _words(german)) for source, german in pairs]
        texts = list(dict.fromkeys(text for pair in worded if pair[0] != pair[1] for text in pair))
        vectors = dict(zip(texts, self.encode(texts), strict=True)) if texts else {}
        return [1.0 if source == german else float(vectors[source] @ vectors[german]) for source, german in worded]


def _words(masked: str) -> str:
    """Placeholders are the same on both sides, and would make any two sentences alike. Capitals look alike too."""
    text = " ".join(PLACEHOLDER.sub(" ", masked).split())
    if not WORD.search(text):
        return ""
    return text.capitalize() if is_shouted(text) else text
