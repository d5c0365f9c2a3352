"""The phrases that are known to be grammatical and to claim nothing: a small grammar in one TOML file a language.

Rules use JSGF's notation: `<rule>`, `[optional]`, `(a | b)`. A rule that is a table holds wording by trait, and offers
a shape only that of its own traits. So the grammar of `salary from month` has no word for "up to" or for "year".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from joblingua.languages import language_table
from joblingua.writer.shapes import Shape, shapes_matching

_TOKEN = re.compile(r"(?:\{\w+\}|\w+)(?:[-'/]\w+)*|\S")
_NOTATION = re.compile(rf"<\w+>|\\[()]|{_TOKEN.pattern}")
_CLOSERS = {"(": ")", "[": "]"}


@dataclass(frozen=True)
class _Reference:
    rule: str


# Alternatives, each a sequence of words, references and further alternatives.
_Choice = tuple[tuple["str | _Reference | _Choice", ...], ...]


def tokens(phrase: str) -> list[str]:
    """Words, slots and single marks. `{hours}-hour`, `d'un` and `p/m` are one word each."""
    return _TOKEN.findall(phrase.replace("’", "'"))


def grammar_data(language: str) -> dict[str, Any]:
    return language_table(language, "grammar.toml")


def first_misfit(words: Sequence[str], shape: Shape, language: str) -> int | None:
    """The index of the first token that no phrase of `shape` has there, `len(words)` if it stops short, or None."""
    furthest = 0
    ends_of_rules: dict[tuple[str, int], set[int]] = {}

    def fits(word: str, at: int) -> bool:
        if at == len(words):
            return False
        opens = at == 0 or words[at - 1] == ":"
        return words[at] == word or (opens and words[at] == word[0].upper() + word[1:])

    def ends(item: "str | _Reference | _Choice", at: int) -> set[int]:
        nonlocal furthest
        if isinstance(item, str):
            if not fits(item, at):
                return set()
            furthest = max(furthest, at + 1)
            return {at + 1}
        if isinstance(item, _Reference):
            if (item.rule, at) not in ends_of_rules:
                ends_of_rules[item.rule, at] = ends(_rule(language, item.rule, shape), at)
            return ends_of_rules[item.rule, at]
        found: set[int] = set()
        for sequence in item:
            positions = {at}
            for part in sequence:
                positions = {end for position in positions for end in ends(part, position)}
                if not positions:
                    break
            found |= positions
        return found

    return None if len(words) in ends(_phrases(language, shape), 0) else furthest


@cache
def vocabulary(shape: Shape, language: str) -> frozenset[str]:
    """Every token, in lower case, of some phrase of `shape`."""
    known: dict[str, frozenset[str] | None] = {}

    def words(item: "str | _Reference | _Choice") -> frozenset[str] | None:
        """None where nothing can match, as in a sequence that needs a trait which the shape lacks."""
        if isinstance(item, str):
            return frozenset([item.lower()])
        if isinstance(item, _Reference):
            if item.rule not in known:
                known[item.rule] = words(_rule(language, item.rule, shape))
            return known[item.rule]
        possible = [parts for parts in ([words(part) for part in sequence] for sequence in item) if None not in parts]
        return frozenset().union(*(part for parts in possible for part in parts if part)) if possible else None

    return words(_phrases(language, shape)) or frozenset()


@cache
def _phrases(language: str, shape: Shape) -> _Choice:
    patterns = grammar_data(language)["phrases"]
    wording = _either(*(patterns[pattern] for pattern in patterns if shape in _shapes(pattern)))
    return ((wording, _parse("[. | !]")),)


@cache
def _shapes(pattern: str) -> frozenset[Shape]:
    return frozenset(shapes_matching(pattern))


@cache
def _rule(language: str, name: str, shape: Shape) -> _Choice:
    rule = grammar_data(language)["rules"][name]
    return (
        _either(*(rule[trait] for trait in shape.traits if trait in rule)) if isinstance(rule, dict) else _either(rule)
    )


def _either(*rules: str | list[str]) -> _Choice:
    texts = (text for rule in rules for text in ([rule] if isinstance(rule, str) else rule))
    return tuple(sequence for text in texts for sequence in _parse(text))


@cache
def _parse(text: str) -> _Choice:
    def choice(rest: Iterator[str], closer: str | None) -> _Choice:
        sequences: list[list[str | _Reference | _Choice]] = [[]]
        while (token := next(rest, None)) != closer:
            if token is None or token in _CLOSERS.values():
                raise ValueError(f"Brackets do not pair in the rule {text!r}.")
            if token == "|":
                sequences.append([])
            elif token in _CLOSERS:
                inner = choice(rest, _CLOSERS[token])
                sequences[-1].append((*inner, ()) if token == "[" else inner)
            else:
                sequences[-1].append(_Reference(token[1:-1]) if token.startswith("<") else token.removeprefix("\\"))
        return tuple(map(tuple, sequences))

    return choice(iter(_NOTATION.findall(text.replace("’", "'"))), None)
