"""What translating needs to know of a language."""

from functools import cache
from typing import Any

from joblingua.languages import language_table, languages_with

TRANSLATED_LANGUAGES = languages_with("translation.toml")


def wording(language: str) -> dict[str, Any]:
    """`languages/en/translation.toml` explains each key."""
    return language_table(language, "translation.toml")


@cache
def words_of(language: str, key: str) -> frozenset[str]:
    """One of its lists of words. A language may go without one."""
    return frozenset(wording(language).get(key, "").split())
