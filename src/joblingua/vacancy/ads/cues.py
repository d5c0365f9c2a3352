"""Most of an ad is tasks and requirements. Leaving out what has no cue for any fact makes reading twice as fast."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from joblingua.languages import LANGUAGES, language_table
from joblingua.vacancy.reading.contract import KINDS
from joblingua.vacancy.reading.hours import SCHEDULES
from joblingua.vacancy.reading.places import likely_towns
from joblingua.vacancy.reading.sentences import tokenize
from joblingua.vacancy.reading.vocabulary import Vocabulary, context_phrases, listed_phrases

# A digit is a cue too, and these units find the numbers in words.
_CUES = KINDS | SCHEDULES | {
    *("duration", "currency", "hours", "weekly_hours", "workload", "pay"),
    *("remote", "on_site", "workplace", "job_place", "place_label"),
}  # fmt: skip
# Only where a sentence surely ends: no abbreviation has five letters and a capital after it.
_SURE_END = re.compile(r"\n+|(?<=[^\W\d_]{5}[.!?]) (?=[A-Z])")
_LONGEST_LABEL = 5
_LONGEST_WORD = 60


def cued_text(text: str, language: str | None) -> str:
    """The sentences that may state a fact, one a line."""
    is_cue = _cue_test(language)
    kept = []
    after_label = False
    for passage in _SURE_END.split(text):
        words = passage.split()
        if not words:
            continue
        cued = any(map(is_cue, words))
        if cued or after_label or _may_name_town(passage, language):
            kept.append(passage)
        after_label = cued and len(words) <= _LONGEST_LABEL
    return "\n".join(kept)


@cache
def _cue_test(language: str | None) -> Callable[[str], bool]:
    phrases = [*listed_phrases(language), *context_phrases(language)]
    cues = Vocabulary((_rarest_word(phrase), tag) for phrase, tag in phrases if tag in _CUES)

    @lru_cache(maxsize=100_000)
    def is_cue(word: str) -> bool:
        if len(word) > _LONGEST_WORD:
            return True
        return any(token.number or cues.tags(token.word) for token in tokenize(word))

    return is_cue


def _rarest_word(phrase: str) -> str:
    """A phrase is absent where any one of its words is, and long words are the rare ones."""
    return max(phrase.split(), key=lambda choices: min(map(len, choices.split("|"))))


def _may_name_town(passage: str, language: str | None) -> bool:
    for match in _after_in().finditer(passage):
        first, longer = match.groups()
        if longer or likely_towns(first, language):
            return True
    return False


@cache
def _after_in() -> re.Pattern[str]:
    """A capital after `in`, and whether the name goes on."""
    listed = (language_table(code, "phrases.toml")["words"]["in"] for code in LANGUAGES)
    words = "|".join(re.escape(word) for phrases in listed for phrase in phrases for word in phrase.split("|"))
    return re.compile(rf" (?:{words}) ([A-ZÀ-Þ][^\W\d_]{{0,40}})([ '’.-]{{1,2}}[A-ZÀ-Þ]|-)?")
