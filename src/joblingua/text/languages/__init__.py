"""What differs by language: one TOML file each, named by its ISO 639-1 code."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(file.stem for file in FOLDER.glob("*.toml")))


@cache
def language_data(code: str) -> dict[str, Any]:
    """The whole file of a language in `LANGUAGES`. Each module reads its own table of it."""
    return tomllib.loads((FOLDER / f"{code}.toml").read_text(encoding="utf-8"))


def language_code(tag: str) -> str | None:
    """The code that `NL`, `nl-BE`, `Dutch` or `Nederlands` stands for, or None for a language without a file."""
    tag = tag.strip().casefold()
    code = tag.replace("_", "-").partition("-")[0]
    if code in LANGUAGES:
        return code
    return next((code for code in LANGUAGES if tag in language_data(code)["names"]), None)
