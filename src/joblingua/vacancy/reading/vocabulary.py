"""Find the phrases of the language files' `[words]` tables in a list of words, and say what each means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from joblingua.languages import LANGUAGES, language_table, languages_with
from joblingua.text.amounts import currency_signs

NO_TAGS: frozenset[str] = frozenset()
WORD_FILES = ("phrases.toml", "contracts.toml")
MARKS = {
    "dash": "-", "or": "/", "percent": "%", "open": "(|[", "close": ")|]", "comma": ",", "colon": ":|=", "plus": "+",
    "and": "&", "from": "≥", "up_to": "≤", "filler": "~|±",
}  # fmt: skip


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """Lower case without accents, so that `Zürich` is `ZURICH` and `durée` is `duree`."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))


class Vocabulary:
    """Phrases and their tags. The head of `[words]` in `en/phrases.toml` explains both."""

    def __init__(self, phrases: Iterable[tuple[str, str]]) -> None:
        self._by_first_word: dict[str, list[tuple[list[frozenset[str]], str]]] = defaultdict(list)
        self._patterns: set[str] = set()
        for phrase, tag in phrases:
            first, *rest = places = [frozenset(place.split("|")) for place in phrase.split()]
            self._patterns.update(*places)
            for word in first:
                self._by_first_word[word].append((rest, tag))
        self._stems = [word[1:-1] for word in self._patterns if word[0] == word[-1] == "*"]
        self.keys = lru_cache(maxsize=50_000)(self._keys)

    def _keys(self, word: str) -> frozenset[str]:
        """The patterns that `word` fits."""
        if word[0].isdigit():
            return frozenset((word, "#") if len(word) <= 2 else (word,))
        cuts = range(2, min(len(word), 30) + 1)
        forms = [word, *(word[:cut] + "*" for cut in cuts), *("*" + word[-cut:] for cut in cuts)]
        return frozenset(self._patterns.intersection(forms)).union(f"*{stem}*" for stem in self._stems if stem in word)

    def phrases(self, words: Sequence[str]) -> Iterator[tuple[int, int, frozenset[str]]]:
        """Cut `words` into phrases, the longest first: their start, end and tags. An unknown word has no tags."""
        keys = [self.keys(word) for word in words]
        start = 0
        while start < len(words):
            best, tags = (1, False), NO_TAGS
            for key in keys[start]:
                for rest, tag in self._by_first_word.get(key, ()):
                    # A word that is listed in full means only what it is listed for.
                    rank = (len(rest) + 1, not rest and "*" not in key)
                    if rank >= best and (not rest or _continues(rest, keys, start + 1)):
                        best, tags = rank, (tags if rank == best else NO_TAGS) | {tag}
            yield start, start + best[0], tags
            start += best[0]


def _continues(rest: Sequence[frozenset[str]], keys: Sequence[frozenset[str]], start: int) -> bool:
    if start + len(rest) > len(keys) or rest[0].isdisjoint(keys[start]):
        return False
    return not any(place.isdisjoint(keys[start + offset]) for offset, place in enumerate(rest))


@cache
def vocabulary(language: str | None) -> Vocabulary:
    """Ads borrow freely, so this holds every language's phrases, less the homographs of those that it is not for."""
    phrases = [(marks, tag) for tag, marks in MARKS.items()]
    for sign, currency in currency_signs().items():
        phrase = " ".join(re.findall(r"\w+\$?|[^\w\s']", sign))
        phrases += [(phrase, "currency"), (phrase, currency)]
    for file in WORD_FILES:
        for code in languages_with(file):
            table = language_table(code, file)
            foreign = table["homographs"] if language not in (None, code) else ()
            for tag, listed in table["words"].items():
                phrases += [(fold(phrase), tag) for phrase in listed if phrase not in foreign]
    return Vocabulary(phrases)


def guess_language(words: Iterable[str]) -> str | None:
    """The language with the most common words among `words`, or None for a tie. It only settles homographs."""
    present = set(words)
    (most, language), (next_most, _), *_ = sorted(
        ((len(present & _common_words(code)), code) for code in LANGUAGES), reverse=True
    )
    return language if most > next_most else None


@cache
def _common_words(language: str) -> frozenset[str]:
    return frozenset(fold(language_table(language, "phrases.toml")["common_words"]).split())
