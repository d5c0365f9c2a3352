"""Released names that nothing in the package uses any more."""

from collections.abc import Mapping
from typing import Any

from joblingua.files.cells import Converted
from joblingua.files.presets import load_preset
from joblingua.languages import language_table

OTHER_NAMES = {"location": "place", "city": "place", "town": "place", "lang": "language", "locale": "language"}


def language_data(code: str) -> dict[str, Any]:
    """A language's tables, as the one file that once held them."""
    files = {"amounts": "amounts.toml", "cells": "cells.toml", "check": "phrases.toml", "write": "slots.toml"}
    return language_table(code, "language.toml") | {key: language_table(code, file) for key, file in files.items()}


def posting_record(posting: Mapping[str, Any]) -> Converted:
    """The posting's own properties, and the columns that they give."""
    preset = load_preset("jobposting")
    return Converted({**posting, **preset.cells(posting, preset.fields)[0]})
