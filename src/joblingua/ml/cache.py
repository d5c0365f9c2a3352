"""The user's cache: converted models, downloads and indexes, all of which can be made again."""

import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from joblingua.errors import InputError
from joblingua.files.atomic import new_folder


def cache_folder(kind: str) -> Path:
    return Path(os.environ.get("JOBLINGUA_CACHE") or user_cache_path("joblingua")) / kind


def cached_folder(kind: str, name: str, make: Callable[[Path], None]) -> Path:
    """A folder in the cache. On first use `make` fills it, in one process alone, and it appears whole or not at all."""
    cache = cache_folder(kind)
    folder = cache / name
    if folder.is_dir():
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                with new_folder(folder) as draft:
                    make(draft)
    except OSError as error:
        raise InputError(f"{cache} cannot be written: {error.strerror}. Set JOBLINGUA_CACHE to a folder.") from error
    return folder


def model_identity(name: str) -> str:
    """Changes when a folder's files do. A hub model counts by its name, so that a cached one needs no connection."""
    if not Path(name).is_dir():
        return name
    files = sorted(file for file in Path(name).resolve().iterdir() if file.is_file())
    return repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])
