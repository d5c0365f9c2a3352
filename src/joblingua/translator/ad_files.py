"""Translate a user's file of ads, a batch at a time."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.reading import Row, read_rows
from joblingua.text.detection import detect_language
from joblingua.text.documents import split_document
from joblingua.text.languages import language_code
from joblingua.text.repair import REPLACEMENT_CHARACTER
from joblingua.translator.ad_cleaning import plain_ad
from joblingua.translator.ads import GERMAN
from joblingua.translator.whole_ads import AdTranslator, Translation

COLUMNS = ("id", "text", "title", "language")
BATCH_ADS = 256


class RefusedAd(InputError):
    """A row that cannot be translated. The other rows are done."""


@dataclass(frozen=True)
class AdWarning:
    kind: str
    message: str


@dataclass(frozen=True)
class TranslatedAd:
    row: Row
    id: str
    language: str
    """The source's."""
    title: str
    text: str
    warnings: tuple[AdWarning, ...]


def translate_batches(
    path: Path, translator: AdTranslator, language: str | None = None, required: Collection[str] = ()
) -> Iterator[list[TranslatedAd | RefusedAd]]:
    """A result for every row, duplicates too, in the file's order. `language` overrides the column."""
    if language and not language_code(language):
        raise InputError(f"--language {language} is not a language that joblingua knows.")
    rows = read_rows(path, COLUMNS, ["text", *required])
    while batch := list(islice(rows, BATCH_ADS)):
        yield _translate(batch, translator, language)


def _translate(rows: Sequence[Row], translator: AdTranslator, override: str | None) -> list[TranslatedAd | RefusedAd]:
    results: dict[int, TranslatedAd | RefusedAd] = {}
    by_language: dict[str, list[tuple[Row, str]]] = {}
    for row in rows:
        text = plain_ad(row["title"], row["text"])
        try:
            by_language.setdefault(_language(row, text, override, translator), []).append((row, text))
        except RefusedAd as refusal:
            results[row.number] = refusal
    for language, ads in by_language.items():
        translations = translator.translate([split_document(text, language) for _, text in ads], language)
        for (row, source), translation in zip(ads, translations, strict=True):
            title, _, text = translation.text.partition("\n")
            warnings = tuple(_warnings(source, translation))
            results[row.number] = TranslatedAd(row, row["id"] or str(row.number), language, title, text, warnings)
    return [results[row.number] for row in rows]


def _language(row: Row, text: str, override: str | None, translator: AdTranslator) -> str:
    if not any(map(str.isalpha, text)):
        raise RefusedAd(f"{row.place}: title and text hold no words.")
    tag = override or row["language"]
    language = language_code(tag) if tag else detect_language(text)
    if language == GERMAN:
        return language
    if language is None or language not in translator.engine.languages:
        found = f"language is {tag!r}" if tag else f"the language was detected as {language or 'unknown'}"
        known = ", ".join([GERMAN, *translator.engine.languages])
        raise RefusedAd(f"{row.place}: {found}, but the model takes {known}. If that is wrong, correct the column.")
    return language


def _warnings(source: str, translation: Translation) -> Iterator[AdWarning]:
    if REPLACEMENT_CHARACTER in source:
        yield AdWarning("lost_character", "The ad holds U+FFFD: a character was lost before it was saved.")
    for value in translation.misplaced:
        yield AdWarning("misplaced", f"The model left out {value}, so it stands at the end of its sentence.")
