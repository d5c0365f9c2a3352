"""Translate the rows of a user's table of ads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from joblingua.files.reading import RefusedRow, Row
from joblingua.languages import GERMAN
from joblingua.text.detection import LETTERS_TO_BE_SURE, stated_language, written_language
from joblingua.text.documents import Segment
from joblingua.text.markup import plain_ad
from joblingua.text.repair import REPLACEMENT_CHARACTER
from joblingua.translator.languages import sentence_languages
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
    results: dict[int, TranslatedAd | RefusedAd] = {}
    waiting: dict[str, list[tuple[TranslatedAd, list[Segment]]]] = {}
    for row in rows:
        try:
            results[row.number] = ad = _as_given(row, language, translator)
        except RefusedAd as refusal:
            results[row.number] = refusal.of(row)
            continue
        if ad.language != GERMAN or inside_german:
            segments = split_ad(ad.title, ad.text, ad.language)
            if ad.language != GERMAN or set(sentence_languages(segments, GERMAN)) != {GERMAN}:
                waiting.setdefault(ad.language, []).append((ad, segments))
    for source, ads in waiting.items():
        for (ad, _), german in zip(ads, translator.translate([segments for _, segments in ads], source), strict=True):
            title, _, text = german.text.partition("\n")
            results[ad.row.number] = TranslatedAd(ad.row, ad.id, source, title, text, ad.warnings + german.warnings)
    return [results[row.number] for row in rows]


def _as_given(row: Row, override: str | None, translator: AdTranslator) -> TranslatedAd:
    text = plain_ad(row["title"], row["text"])
    if not any(map(str.isalpha, text)):
        raise RefusedAd(f"{row.place}: title and text hold no words.")
    stated = override or stated_language(row["language"])
    language = stated or written_language(text)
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
