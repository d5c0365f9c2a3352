"""Split a line into sentences, by its signs and each language's abbreviations."""

import re
from functools import cache

from joblingua.languages import language_table

LOOK_BEHIND = 40

# An ellipsis ends no sentence. A closing quote or bracket stays with the sentence that it closes.
_END = re.compile(r"""(?:(?<!\.)\.(?!\.)|[!?])(?:["'’”“»)\]*_…]| [»!?)]| \.(?!\w))* (?=\S)""")
_LAST_WORD = re.compile(r"(\w+)\.$")
_FIRST_LETTER = re.compile(r"[^\W_]")


def split_sentences(line: str, language: str) -> list[str]:
    """The sentences of one line with single spaces. Joined by a space, they give the line back."""
    if not line:
        return []
    lower_cased = line.islower()
    sentences, start = [], 0
    for end in _END.finditer(line):
        cut = end.end() - 1
        goes_on = (line[cut + 1].islower() and not lower_cased) or line[cut + 1] in ",;:"
        before = line[max(start, cut - LOOK_BEHIND) : cut]
        if not goes_on and _ends_sentence(before, language) and _FIRST_LETTER.search(line, cut):
            sentences.append(line[start:cut])
            start = cut + 1
    return [*sentences, line[start:]]


def _ends_sentence(before: str, language: str) -> bool:
    last = _LAST_WORD.search(before)
    if last is None:
        return True
    word, rules = last[1], language_table(language, "language.toml")["text"]
    if word.isdigit():
        numbers_a_list = before == last[0]
        return not (numbers_a_list or (rules["ordinal_stop"] and len(word) <= 2))
    return len(word) > 1 and word.lower() not in rules["abbreviations"] and word not in _cased_abbreviations(language)


@cache
def _cased_abbreviations(language: str) -> frozenset[str]:
    return frozenset(language_table(language, "language.toml")["text"].get("cased_abbreviations", "").split())
