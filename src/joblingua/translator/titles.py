"""Job titles that general models get wrong for want of a sentence around them: `Cleaner` is no `Reinigungsmittel`."""

from functools import cache

from joblingua.languages import language_table, languages_with
from joblingua.text.words import comparison_key


def german_title(title: str, language: str) -> str | None:
    """The German for an everyday title. Only the whole title counts, in any case."""
    return _titles(language).get(comparison_key(title))


@cache
def _titles(language: str) -> dict[str, str]:
    if language not in languages_with("german_titles.toml"):
        return {}
    table = language_table(language, "german_titles.toml")
    return {comparison_key(title): german for german, titles in table.items() for title in titles}
