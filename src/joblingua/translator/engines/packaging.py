"""The folder of an exported model, of either engine: what it holds beside the weights, and whether it is whole."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from joblingua.errors import InputError
from joblingua.files.manifest import MANIFEST, read_manifest, write_manifest
from joblingua.translator.engines.interface import Decoding

KIND, FORMAT = "translation model", 2
"""Format 2 adds `title_memory`. Without that key, the memory is off."""


@dataclass(frozen=True)
class Packaging:
    bpe: Path
    truecasers: Path
    languages: Sequence[str]
    decoding: Decoding
    concatenates: bool
    dataset: str
    swiss_spelling: bool = False
    both_ways: bool = False
    """Whether it has to translate out of German too, as a teacher does."""
    title_memory: bool = False
    """Whether a known job title gets its German label in place of the model's translation."""


def seal_export(folder: Path, packaging: Packaging, **details: Any) -> None:
    """Write the manifest, with the hash of every file that the folder holds by now."""
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and file != folder / MANIFEST)
    write_manifest(
        folder,
        KIND,
        FORMAT,
        dataset=packaging.dataset,
        languages=list(packaging.languages),
        concatenates=packaging.concatenates,
        swiss_spelling=packaging.swiss_spelling,
        title_memory=packaging.title_memory,
        decoding=packaging.decoding.model_dump(),
        **details,
        sha256={file.relative_to(folder).as_posix(): file_hash(file) for file in files},
    )


def read_export(folder: Path) -> dict[str, Any]:
    """The manifest of an export whose files are all as they were written."""
    manifest = read_manifest(folder, KIND, FORMAT)
    with refusing_damage(folder):
        for name, expected in manifest["sha256"].items():
            if file_hash(folder / name) != expected:
                raise ValueError(f"{name} is not the file that was exported")
    return manifest


@contextmanager
def refusing_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RuntimeError) as error:
        raise InputError(f"{folder}: the translation model is damaged ({error}). Export it again.") from error


def file_hash(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
