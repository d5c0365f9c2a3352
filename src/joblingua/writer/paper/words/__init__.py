"""The paper's word lists and prompt words: one TOML file a language. It gives Dutch and English; the rest are ours.

Under `[periods]` each entry is a pattern, searched for in lower-cased text. Every other list holds whole words.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def _files() -> dict[str, dict[str, Any]]:
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in sorted(FOLDER.glob("*.toml"))}


def paper_languages() -> tuple[str, ...]:
    return tuple(_files())


def words_of(language: str) -> dict[str, Any]:
    return _files()[language]


@cache
def in_any_language(table: str, key: str) -> frozenset[str]:
    """The paper judges input and language apart, so a line in the wrong language may still state its input."""
    return frozenset(word for words in _files().values() for word in words.get(table, {}).get(key, ()))
