"""The wording that a phrase may use: one TOML file a language, which docs/write.md explains."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def grammar_data(language: str) -> dict[str, Any]:
    """The whole file of a language. Each module reads its own table of it."""
    return tomllib.loads((Path(__file__).parent / f"{language}.toml").read_text(encoding="utf-8"))
