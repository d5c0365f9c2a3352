"""What translating needs to know of a language: one TOML file each.

They stand apart from `text/languages`, so that editing one retrains no Sockeye base model.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def wording(language: str) -> dict[str, Any]:
    """en.toml explains each key."""
    return tomllib.loads((Path(__file__).parent / f"{language}.toml").read_text(encoding="utf-8"))
