"""Restore umlauts that were written as ae, oe and ue."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import product

from joblingua.languages import language_table
from joblingua.text.words import WORD

MAX_CANDIDATES_IN_A_WORD = 6


class UmlautRestorer:
    """Decides by the spellings in a corpus, and by the language file's patterns for words that the corpus lacks."""

    def __init__(self, language: str, corpus: Iterable[str] = ()) -> None:
        rules = language_table(language, "language.toml").get("umlauts", {})
        self._spellings: dict[str, str] = rules.get("spellings", {})
        self._digraph = re.compile("|".join(self._spellings) or "(?!)", re.IGNORECASE)
        self._umlaut = re.compile("|".join(self._spellings.values()) or "(?!)", re.IGNORECASE)
        self._two_vowels = [re.compile(pattern) for pattern in rules.get("two_vowels", [])]
        # Only a writer who had umlauts and still wrote `ae` shows that a word is spelt so.
        self._seen = Counter(
            word for text in corpus if self._umlaut.search(text) for word in WORD.findall(text.lower())
        )

    def is_spelt_out(self, document: str) -> bool:
        """Whether a document has no umlaut, but a word known or common enough to show that it should."""
        if self._umlaut.search(document) or not self._digraph.search(document):
            return False
        changed = [word for word in WORD.findall(document) if self._restore_word(word) != word]
        # One capitalised word alone may be a name such as Mueller, or English such as Revenue.
        return len(set(changed)) > 1 or any(word.islower() for word in changed)

    def restore(self, text: str) -> str:
        return WORD.sub(lambda word: self._restore_word(word[0]), text)

    def _restore_word(self, word: str) -> str:
        starts = [match.start() for match in self._digraph.finditer(word)]
        if not starts or len(starts) > MAX_CANDIDATES_IN_A_WORD:
            return word
        candidates = [
            self._respell(word, [start for start, chosen in zip(starts, choice, strict=True) if chosen])
            for choice in product((False, True), repeat=len(starts))
        ]
        best = max(candidates, key=lambda candidate: self._seen[candidate.lower()])
        if self._seen[best.lower()]:
            return best
        spans = [match.span() for pattern in self._two_vowels for match in pattern.finditer(word.lower())]
        return self._respell(word, [start for start in starts if not any(a <= start <= b - 2 for a, b in spans)])

    def _respell(self, word: str, starts: list[int]) -> str:
        for start in reversed(starts):
            umlaut = self._spellings[word[start : start + 2].lower()]
            word = word[:start] + (umlaut.upper() if word[start].isupper() else umlaut) + word[start + 2 :]
        return word
