"""Split a line into sentences with spaCy."""

import re
from functools import cache
from typing import Any

from joblingua.languages import language_table

LOOK_BEHIND = 40

_POSSIBLE_END = re.compile(r"[.!?…]\W*\s")
_LAST_WORD = re.compile(r"(\w+)\.$")
_OPENERS = "\"'«„“‘([¿¡•·-–*"


def split_sentences(line: str, language: str) -> list[str]:
    """The sentences of one line with single spaces. Joined by a space, they give the line back."""
    if not _POSSIBLE_END.search(line):
        return [line] if line else []
    lower_cased = line.islower()
    sentences, start = [], 0
    for sentence in _pipeline(language)(line).sents:
        cut = _space_before(line, sentence.start_char)
        before = line[max(start, cut - LOOK_BEHIND) : cut]
        if cut > start and _ends_sentence(before, language) and (lower_cased or not line[cut + 1].islower()):
            sentences.append(line[start:cut])
            start = cut + 1
    return [*sentences, line[start:]]


def _space_before(line: str, position: int) -> int:
    # spaCy leaves an opening quote, bracket or bullet with the sentence before it.
    while position > 0 and line[position - 1] in _OPENERS + "<":
        position -= 1
    if position < 2 or line[position - 1] != " ":
        return 0
    return position - 3 if line[position - 2] in "•·-–*«" and line[position - 3] == " " else position - 1


def _ends_sentence(before: str, language: str) -> bool:
    last = _LAST_WORD.search(before)
    if last is None:
        return True
    word, rules = last[1], language_table(language, "language.toml")["text"]
    if word.isdigit():
        numbers_a_list = before == last[0]
        return not (numbers_a_list or (rules["ordinal_stop"] and len(word) <= 2))
    return len(word) > 1 and word.lower() not in rules["abbreviations"]


@cache
def _pipeline(language: str) -> Any:
    import spacy

    nlp = spacy.blank(language)
    # The German tokenizer takes every number with a full stop for an ordinal, years too.
    nlp.tokenizer.suffix_search = spacy.util.compile_suffix_regex([*nlp.Defaults.suffixes, r"(?<=\d{3})\."]).search
    nlp.add_pipe("sentencizer")
    nlp.max_length = 10**8  # The limit guards a parser's memory; the sentencizer needs none.
    return nlp
