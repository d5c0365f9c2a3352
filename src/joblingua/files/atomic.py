"""Outputs that appear whole or not at all."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from joblingua.errors import InputError


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    with scratch:
        yield Path(scratch.name)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which replaces `path` if the block succeeds."""
    with _scratch_beside(path) as scratch:
        try:
            yield scratch / path.name
            (scratch / path.name).replace(path)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror or error}.") from error


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield an empty draft folder, which replaces `path` if the block succeeds."""
    with _scratch_beside(path) as scratch:
        draft = scratch / "draft"
        draft.mkdir()
        yield draft
        if path.exists():
            shutil.move(path, scratch / "replaced")
        draft.rename(path)


def write_json(path: Path, value: Any) -> None:
    with new_file(path) as draft:
        draft.write_text(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n", encoding="utf-8")
