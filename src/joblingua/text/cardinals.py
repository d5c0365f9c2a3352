"""Where a sentence has numbers in words, such as `twenty-eight`, `trente-cinq` and `quarantamila`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from joblingua.text.number_words import spelt_number

MOST_WORDS = 9

_WORD = re.compile(r"[^\W\d_]+")
# Alone these are no numbers: `hundreds of`, `pour cent`, `2 million`.
_MULTIPLIERS = (100, 1000, 10**6, 10**9)


@dataclass(frozen=True)
class Cardinal:
    start: int
    end: int
    value: int


def find_cardinals(text: str, language: str) -> Iterator[Cardinal]:
    """The cardinal numbers. A language that text2num lacks has none."""
    spaced = text.replace("-", " ")
    if _in_digits(spaced, language) == spaced:
        return
    words = list(_WORD.finditer(text))
    end = 0
    for index, first in enumerate(words):
        if first.start() < end or (alone := spelt_number(first[0], language)) is None:
            continue
        value, end, count = alone, first.end(), 1
        for length, last in enumerate(words[index + 1 : index + MOST_WORDS], 2):
            if (longer := spelt_number(text[first.start() : last.end()], language)) not in (None, value):
                value, end, count = longer or 0, last.end(), length
        with_next = spaced[first.start() : words[min(index + count, len(words) - 1)].end()]
        is_cardinal = re.match(rf"{value}\b(?![º°ª.,][0-9]|[º°ª])", _in_digits(with_next, language))
        follows_digits = text[: first.start()].rstrip()[-1:].isdigit()
        if is_cardinal and not (alone in _MULTIPLIERS and (count == 1 or follows_digits)):
            yield Cardinal(first.start(), end, value)


def _in_digits(text: str, language: str) -> str:
    from text_to_num import alpha2digit

    try:
        return str(alpha2digit(text, language, 0))
    except ValueError:
        return text
