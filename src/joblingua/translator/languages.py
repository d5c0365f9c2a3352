"""Which language an ad is in, and each of its sentences."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from joblingua.languages import GERMAN
from joblingua.text.detection import LETTERS_TO_BE_SURE, detect_language, likely_languages, written_language
from joblingua.text.documents import Segment
from joblingua.translator.guards.plain import is_common_word
from joblingua.translator.wording import TRANSLATED_LANGUAGES, wording

# Lingua misjudges very short text.
FEWEST_WORDS = 4
FEWEST_SIGNS = 2

_WORD = re.compile(r"[^\W\d_]+")
_GERMAN_LETTER = re.compile("[äöüß]")
_GERMAN_PLACE = re.compile(
    r"(?:(?<=\bin )|(?<=\b[aà] )|(?<=\bat )|(?<=near )|(?<=[,–|-] )|(?<=\())(?=\w*[äöüß])[A-ZÄÖÜ]\w+"
)


def guessed_language(text: str, taken: Callable[[], Sequence[str]]) -> str | None:
    """An untagged ad's language. A few words fit several, and then one that the model has `taken` is preferred."""
    if sum(map(str.isalpha, text)) >= LETTERS_TO_BE_SURE:
        return written_language(text)
    likely = likely_languages(_without_places(text)) or likely_languages(text)
    if not likely or likely[0] == GERMAN:
        return next(iter(likely), None)
    # One accent, as in `Café manager`, outweighs all else for Lingua.
    words = _WORD.findall(text)
    likely += [code for code in taken() if 2 * sum(is_common_word(word, code) for word in words) >= len(words)]
    return next((code for code in likely if code in taken()), likely[0])


def sentence_languages(segments: Sequence[Segment], language: str) -> list[str]:
    """`language`, except for sentences whose small words and Lingua agree on another.

    Headings and list items have too few such words. In an ad that has proved to be mixed, Lingua alone chooses for them
    among the ad's languages.
    """
    words = [_WORD.findall(_without_places(segment.text).lower()) for segment in segments]
    votes = [Counter(code for word in sentence for code in _owners().get(word, ())) for sentence in words]
    found: list[str | None] = []
    for sentence, signs in zip(words, votes, strict=True):
        rival, count = max(signs.items(), key=lambda item: (item[1], item[0] == language), default=(language, 0))
        if count < FEWEST_SIGNS or len(sentence) < FEWEST_WORDS:
            found.append(None)
        else:
            found.append(rival if rival == language or detect_language(" ".join(sentence)) == rival else language)
    among = tuple(sorted({language, *filter(None, found)}))

    def unsure(sentence: list[str], signs: Counter[str]) -> str:
        text = " ".join(sentence)
        if len(among) > 1:
            return detect_language(text, among) or language
        # A lone German line, such as a title, shows itself by its words or its letters.
        looks_german = language != "de" and not signs[language] and (signs["de"] or _GERMAN_LETTER.search(text))
        return "de" if looks_german and detect_language(text) == "de" else language

    return [code or unsure(sentence, signs) for code, sentence, signs in zip(found, words, votes, strict=True)]


def _without_places(text: str) -> str:
    """`Driver in Köln` is not German for its umlaut."""
    return _GERMAN_PLACE.sub("", text)


@cache
def _owners() -> dict[str, list[str]]:
    owners: dict[str, list[str]] = {}
    for language in TRANSLATED_LANGUAGES:
        for word in wording(language)["function_words"].split():
            owners.setdefault(word, []).append(language)
    return owners
