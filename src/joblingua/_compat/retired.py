"""Released functions that nothing in the package calls any more."""

from typing import Any

from joblingua.languages import language_table


def language_data(code: str) -> dict[str, Any]:
    """A language's tables, as the one file that once held them."""
    files = {"amounts": "amounts.toml", "cells": "cells.toml", "check": "phrases.toml", "write": "slots.toml"}
    return language_table(code, "language.toml") | {key: language_table(code, file) for key, file in files.items()}
