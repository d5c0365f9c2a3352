"""Most of an ad is tasks and requirements. Leaving out what has no cue for any fact makes reading twice as fast."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from functools import cache, lru_cache

from joblingua.vacancy.reading.contract import KINDS
from joblingua.vacancy.reading.hours import SCHEDULES
from joblingua.vacancy.reading.places import starts_name
from joblingua.vacancy.reading.sentences import split_words
from joblingua.vacancy.reading.vocabulary import Vocabulary, context_phrases, listed_phrases


class _Cue(IntEnum):
    FACT = auto()
    LABEL = auto()
    """It counts in a heading or before a colon."""
    LENGTH = auto()
    JOB = auto()
    """With a `LENGTH`, it makes `a contract for a year`."""
    IN = auto()


# A digit is a cue too, and the units find the numbers in words.
_CUES = {
    **dict.fromkeys(
        KINDS | SCHEDULES | {"currency", "hours", "weekly_hours", "remote", "on_site", "job_place"}, _Cue.FACT
    ),
    **dict.fromkeys(("pay", "workload", "workplace", "place_label"), _Cue.LABEL),
    "duration": _Cue.LENGTH,
    "job": _Cue.JOB,
    "in": _Cue.IN,
}
# Only where a sentence surely ends: no abbreviation has five letters and a capital after it.
_SURE_END = re.compile(r"\n+|(?<=[^\W\d_]{5}[.!?]) (?=[A-Z])")
_DIGIT = re.compile("[0-9]")
_LONGEST_LABEL = 5
_LONGEST_WORD = 60


def cued_text(text: str, language: str | None) -> str:
    """The sentences that may state a fact, one a line."""
    cue_of = _cue_finder(language)
    kept = []
    after_label = False
    for passage in _SURE_END.split(text):
        words = passage.split()
        if not words:
            continue
        by_word = list(map(cue_of, words))
        cues = set(by_word)
        is_label = len(words) <= _LONGEST_LABEL and bool(cues - {None, _Cue.IN})
        has_fact = _Cue.FACT in cues or {_Cue.LENGTH, _Cue.JOB} <= cues or (_Cue.LABEL in cues and ":" in passage)
        if has_fact or is_label or after_label or _may_name_town(words, by_word, language):
            kept.append(passage)
        after_label = is_label
    return "\n".join(kept)


@cache
def _cue_finder(language: str | None) -> Callable[[str], _Cue | None]:
    phrases = [*listed_phrases(language), *context_phrases(language)]
    cues = Vocabulary((_rarest_word(phrase), tag) for phrase, tag in phrases if tag in _CUES)

    @lru_cache(maxsize=100_000)
    def cue_of(word: str) -> _Cue | None:
        if len(word) > _LONGEST_WORD or _DIGIT.search(word):
            return _Cue.FACT
        found = [_CUES[tag] for part in split_words(word) for tag in cues.tags(part)]
        return min(found, default=None)

    return cue_of


def _rarest_word(phrase: str) -> str:
    """A phrase is absent where any one of its words is, and long words are the rare ones."""
    return max(phrase.split(), key=lambda choices: min(map(len, choices.split("|"))))


def _may_name_town(words: Sequence[str], cues: Sequence[_Cue | None], language: str | None) -> bool:
    """Whether a town's name starts one or two words after `in` or `office`."""
    for index, cue in enumerate(cues):
        for word in words[index + 1 : index + 3] if cue in (_Cue.IN, _Cue.LABEL) else ():
            if word[0].isupper() and starts_name(word, language):
                return True
    return False
