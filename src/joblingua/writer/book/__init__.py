"""The bundled phrase book: one file a language, model-written, with phrases for every shape."""

from functools import cache
from pathlib import Path

from joblingua.writer.phrase_book import PhraseBook, read_book


@cache
def bundled_book(language: str) -> PhraseBook:
    return read_book(Path(__file__).parent / f"{language}.txt")
