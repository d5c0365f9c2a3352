"""Language detection by Lingua."""

from functools import cache
from typing import Any

from joblingua.text.languages import LANGUAGES


def detect_language(text: str, among: tuple[str, ...] = LANGUAGES) -> str | None:
    """The likeliest of two or more languages, or None for text that gives no sign. Unreliable below a few words."""
    language = _detector(among).detect_language_of(text)
    return language.iso_code_639_1.name.lower() if language else None


@cache
def _detector(among: tuple[str, ...]) -> Any:
    from lingua import IsoCode639_1, LanguageDetectorBuilder

    return LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, among)).build()
