"""The names of contact persons, which models translate where they can: `Sam Winter` is no season."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from joblingua.languages import GERMAN
from joblingua.text.words import WORD
from joblingua.translator.guards.facts import Fact, without_overlaps
from joblingua.translator.guards.guarded import Guarded
from joblingua.translator.guards.plain import is_common_word
from joblingua.translator.wording import wording, words_of

SEGMENTS_TO_A_CONTACT = 4

_PART = r"(?:O['’]|Ma?c)?[A-ZÀ-Þ][a-zß-ÿ]+(?:-[A-ZÀ-Þ][a-zß-ÿ]+)?\b"
_NAME_ALONE = re.compile(rf"{_PART}(?: {_PART}){{1,2}}(?=$|[,:]| [-–(])")


def with_people(sentence: Guarded, near_contact: bool) -> Guarded:
    """The sentence with its people as facts. `near_contact` says that an address or a phone number follows closely."""
    people = [Fact("name", *span, sentence.text[slice(*span)]) for span in _find(sentence, near_contact)]
    if not people:
        return sentence
    return replace(sentence, facts=tuple(without_overlaps(len(sentence.text), [*sentence.facts, *people])))


def _find(sentence: Guarded, near_contact: bool) -> Iterator[tuple[int, int]]:
    def is_name(word: str) -> bool:
        return not is_common_word(word, sentence.language) and word.lower() not in words_of(GERMAN, "loanwords")

    for match in _introduced(sentence.language).finditer(sentence.text):
        if any(map(is_name, match[1].split())):
            yield match.span(1)
    alone = _NAME_ALONE.match(sentence.text) if near_contact and sentence.segment.line else None
    if alone and all(map(is_name, WORD.findall(alone[0]))):
        yield alone.span()


@cache
def _introduced(language: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?i:{wording(language).get('before_a_name', '(?!)')})[.:]? ({_PART} {_PART})")
