"""All that differs by language: a folder for each, named by its ISO 639-1 code, with a file for each topic.

Code names the file that it reads in full, such as `"cells.toml"`. That is how a stage's fingerprint finds it.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
GERMAN = "de"


@cache
def languages_with(file: str) -> tuple[str, ...]:
    """The languages whose folder has this file. One that only writes and checks needs none for translating."""
    return tuple(sorted(path.parent.name for path in FOLDER.glob(f"*/{file}")))


LANGUAGES = languages_with("language.toml")


@cache
def language_table(code: str, file: str) -> dict[str, Any]:
    """One TOML file of a language. The English file of each name explains its keys."""
    return tomllib.loads((FOLDER / code / file).read_text(encoding="utf-8"))


def english_name(code: str) -> str:
    return str(language_table(code, "language.toml")["name"])


def language_code(tag: str) -> str | None:
    """The code that `NL`, `nl-BE`, `Dutch` or `Nederlands` stands for, or None for a language without a folder."""
    tag = tag.strip().casefold()
    code = tag.replace("_", "-").partition("-")[0]
    if code in LANGUAGES:
        return code
    for code in LANGUAGES:
        if tag in language_table(code, "language.toml")["names"]:
            return code
    return None
