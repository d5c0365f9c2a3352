"""Which model translates in which direction, and the folder that stores such a choice with any adapted weights."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from joblingua.files.manifest import read_manifest, write_manifest

KIND, FORMAT = "set of pretrained models", 1
OPUS_MT = "Helsinki-NLP/opus-mt-{language}-de"
OPUS_MT_LANGUAGES = ("en", "fr", "it")

Names = str | dict[str, str] | None
"""One hub name or folder, in which `{language}` stands for a language's code, or one for each language."""
Directions = dict[str, str]
"""A hub name or folder for each direction, such as `en-de`."""


def direction(source: str, target: str) -> str:
    return f"{source}-{target}"


def name_for(names: Names, language: str) -> str | None:
    return names.replace("{language}", language) if isinstance(names, str) else (names or {}).get(language)


def choose_models(into_german: Names, from_german: Names, languages: Sequence[str]) -> Directions:
    chosen = {direction(language, "de"): name_for(into_german, language) for language in languages}
    chosen |= {direction("de", language): name_for(from_german, language) for language in languages}
    return {way: name for way, name in chosen.items() if name}


def write_models(folder: Path, origins: Directions, adapted: Mapping[str, str], **details: Any) -> None:
    """`adapted` names the subfolder with new weights for each direction that has some."""
    write_manifest(folder, KIND, FORMAT, origins=origins, adapted=dict(adapted), **details)


def read_origins(folder: Path) -> Directions:
    """The models as they were published."""
    return dict(read_manifest(folder, KIND, FORMAT)["origins"])


def read_models(folder: Path) -> Directions:
    """The models with their adaptation, where they had one."""
    adapted = read_manifest(folder, KIND, FORMAT)["adapted"]
    return read_origins(folder) | {way: str(folder / name) for way, name in adapted.items()}
