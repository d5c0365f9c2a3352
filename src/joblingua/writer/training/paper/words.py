"""The paper's word lists and prompt words: one TOML file a language. It gives Dutch and English; the rest are ours.

Under `[periods]` each entry is a pattern, searched for in lower-cased text. Every other list holds whole words.
"""

from functools import cache
from typing import Any

from joblingua.languages import language_table, languages_with


def paper_languages() -> tuple[str, ...]:
    return languages_with("paper.toml")


def words_of(language: str) -> dict[str, Any]:
    return language_table(language, "paper.toml")


@cache
def in_any_language(table: str, key: str) -> frozenset[str]:
    """The paper judges input and language apart, so a line in the wrong language may still state its input."""
    words: set[str] = set()
    for language in paper_languages():
        words.update(words_of(language).get(table, {}).get(key, ()))
    return frozenset(words)
