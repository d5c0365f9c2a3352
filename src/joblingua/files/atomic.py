"""Outputs that appear whole or not at all."""

import errno
import glob
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from joblingua.errors import InputError

NO_ROOM = tuple(getattr(errno, name) for name in ("ENOSPC", "EDQUOT", "EFBIG") if hasattr(errno, name))


def unwritable(name: object, error: OSError) -> InputError:
    advice = " Free some space, and run it again." * (error.errno in NO_ROOM)
    cause = os.strerror(error.errno) if error.errno else error
    return InputError(f"{name} cannot be written: {cause}.{advice}")


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name[:50]}.")
    except OSError as error:
        raise unwritable(path, error) from error
    with scratch:
        yield Path(scratch.name)


def remove_drafts(path: Path) -> None:
    """Remove what killed runs left of the file `path`. No other run may be writing it."""
    for scratch in path.parent.glob(glob.escape(f".{path.name[:50]}.") + "?" * 8):
        if scratch.is_dir() and [draft.name for draft in scratch.iterdir()] == [path.name]:
            shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which replaces `path` if the block succeeds."""
    with _scratch_beside(path) as scratch:
        draft = scratch / path.name
        try:
            yield draft
            _to_disk(draft)
            if path.is_file():
                shutil.copymode(path, draft)
            draft.replace(path)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise unwritable(path, error) from error


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield an empty draft folder, which replaces `path` if the block succeeds."""
    with _scratch_beside(path) as scratch:
        draft, replaced = scratch / "draft", scratch / "replaced"
        try:
            draft.mkdir()
            yield draft
            for file in draft.rglob("*"):
                if file.is_file() and os.access(file, os.W_OK):
                    _to_disk(file)
            if path.exists():
                path.rename(replaced)
            draft.rename(path)
        except OSError as error:
            if error.errno not in NO_ROOM:
                raise
            raise unwritable(path, error) from error
        finally:
            if replaced.exists() and not path.exists():
                replaced.rename(path)


def _to_disk(file: Path) -> None:
    """Some file systems report a full disk only now, and a crash must not find the name ahead of the data."""
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def write_json(path: Path, value: Any) -> None:
    with new_file(path) as draft:
        text = json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False)
        draft.write_text(text + "\n", encoding="utf-8", newline="\n")
