"""Language detection by Lingua."""

from functools import cache
from typing import Any

from joblingua.languages import LANGUAGES, language_code

LETTERS_TO_BE_SURE = 60
SAMPLED_CHARACTERS = 2000
SHARE_OF_THE_LIKELIEST = 0.1


def detect_language(text: str, among: tuple[str, ...] = LANGUAGES) -> str | None:
    """The likeliest of two or more languages, or None for text that gives no sign. Unreliable below a few words."""
    return _code(_detector(among).detect_language_of(text))


def likely_languages(text: str) -> list[str]:
    """The languages that a few words may well be in, the likeliest first."""
    values = _detector(LANGUAGES).compute_language_confidence_values(text)
    likely = [value for value in values if value.value and value.value >= values[0].value * SHARE_OF_THE_LIKELIEST]
    return [code for value in likely if (code := _code(value.language))]


def stated_language(tag: str) -> str | None:
    """The code that a tag stands for, also of a language that joblingua lacks. None for `unknown` and the like."""
    name = tag.strip().casefold().replace("_", "-").partition("-")[0]
    return language_code(tag) or (_other_names().get(name) if name else None)


def written_language(document: str) -> str | None:
    """A whole document's language. One that joblingua lacks is told only where there is text enough."""
    # Every few words of a long one, so that its first paragraph does not decide.
    sample = " ".join(document.split()[:: len(document) // SAMPLED_CHARACTERS + 1])
    if sum(map(str.isalpha, sample)) < LETTERS_TO_BE_SURE:
        return detect_language(sample)
    language = _code(_detector_of_all().detect_language_of(sample))
    # Lists of tools and names read like any rare language, and Lingua says so by a narrow lead.
    return language or detect_language(sample)


def _code(language: Any) -> str | None:
    return language.iso_code_639_1.name.lower() if language else None


@cache
def _other_names() -> dict[str, str | None]:
    from lingua import Language

    return {
        name.lower(): _code(language)
        for language in Language.all()
        for name in (language.name, language.iso_code_639_1.name, language.iso_code_639_3.name)
    }


@cache
def _detector(among: tuple[str, ...]) -> Any:
    from lingua import IsoCode639_1, LanguageDetectorBuilder

    return LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, among)).build()


@cache
def _detector_of_all() -> Any:
    from lingua import LanguageDetectorBuilder

    builder = LanguageDetectorBuilder.from_all_spoken_languages().with_low_accuracy_mode()
    return builder.with_minimum_relative_distance(0.9).build()
