"""Translate the rows of a user's table of ads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from joblingua.files.reading import RefusedRow, Row
from joblingua.languages import GERMAN
from joblingua.text.detection import LETTERS_TO_BE_SURE, stated_language
from joblingua.text.documents import Segment
from joblingua.text.markup import plain_ad
from joblingua.text.repair import REPLACEMENT_CHARACTER
from joblingua.translator.languages import guessed_language, sentence_languages
from joblingua.translator.layout import split_ad
from joblingua.translator.translating import AdTranslator, AdWarning

COLUMNS = ("id", "text", "title", "language")


class RefusedAd(RefusedRow):
    """A row that cannot be translated. The other rows are done."""


@dataclass(frozen=True)
class TranslatedAd:
    row: Row
    id: str
    language: str
    """The source's."""
    title: str
    text: str
    warnings: tuple[AdWarning, ...]


def translate_rows(
    rows: Sequence[Row], translator: AdTranslator, language: str | None = None, inside_german: bool = True
) -> list[TranslatedAd | RefusedAd]:
    """A result for every row, duplicates too, in order. `language` is a code that overrides the column.

    A German ad stays as it is, unless it has passages in another language and `inside_german` asks for those.
    """
    given = [_read(row, language, translator) for row in rows]
    ads = [ad for ad in given if isinstance(ad, TranslatedAd) and (inside_german or ad.language != GERMAN)]
    german: dict[int, TranslatedAd] = {}
    for source in dict.fromkeys(ad.language for ad in ads):
        split = [(ad, split_ad(ad.title, ad.text, source)) for ad in ads if ad.language == source]
        foreign = [(ad, segments) for ad, segments in split if _has_foreign_text(segments, source)]
        translations = translator.translate([segments for _, segments in foreign], source)
        for (ad, _), translation in zip(foreign, translations, strict=True):
            title, _, text = translation.text.partition("\n")
            german[ad.row.number] = replace(ad, title=title, text=text, warnings=ad.warnings + translation.warnings)
    return [german.get(row.number, ad) for row, ad in zip(rows, given, strict=True)]


def _read(row: Row, override: str | None, translator: AdTranslator) -> TranslatedAd | RefusedAd:
    try:
        return _as_given(row, override, translator)
    except RefusedAd as refusal:
        return refusal.of(row)


def _has_foreign_text(segments: list[Segment], language: str) -> bool:
    return language != GERMAN or bool(set(sentence_languages(segments, GERMAN)) - {GERMAN})


def _as_given(row: Row, override: str | None, translator: AdTranslator) -> TranslatedAd:
    text = plain_ad(row["title"], row["text"])
    if not any(map(str.isalpha, text)):
        raise RefusedAd(f"{row.place}: title and text hold no words.")
    stated = override or stated_language(row["language"])
    language = stated or guessed_language(text, lambda: translator.engine.languages)
    if language is None or (language != GERMAN and language not in translator.engine.languages):
        found = f"language is {language!r}" if stated else f"the language was detected as {language or 'unknown'}"
        known = ", ".join([GERMAN, *translator.engine.languages])
        raise RefusedAd(f"{row.place}: {found}, but the model takes {known}. If that is wrong, correct the column.")
    warnings = tuple(_warnings(text, language, detected=not stated))
    return TranslatedAd(row, row["id"] or str(row.number), language, row["title"], row["text"], warnings)


def _warnings(text: str, language: str, detected: bool) -> Iterator[AdWarning]:
    if REPLACEMENT_CHARACTER in text:
        yield AdWarning("lost_character", "The ad holds U+FFFD: a character was lost before it was saved.")
    if detected and sum(map(str.isalpha, text)) < LETTERS_TO_BE_SURE:
        yield AdWarning("language_guessed", f"The ad is too short to be sure that it is in {language}.")
