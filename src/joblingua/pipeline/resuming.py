"""A folder for training in progress that outlives a kill.

DVC deletes a stage's outputs before it runs, and a queued experiment's workspace afterwards, so checkpoints stay
outside both. The folder's name is a hash of the params, data and code, so a run never resumes from another's.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic_core import to_jsonable_python

from joblingua.errors import TrainingError

TRAINING = ".training"


@contextmanager
def training_folder(name: str, params: Sequence[object], inputs: Sequence[Path]) -> Iterator[Path]:
    """Yield the folder for these params and input files (among them, the stage's fingerprint).

    It is removed once training has succeeded or has failed for good, and kept after any other interruption.
    """
    root = Path(os.environ.get("DVC_ROOT", ".")).resolve() / TRAINING
    root.mkdir(exist_ok=True)
    (root / ".gitignore").write_text("*\n")
    folder = root / f"{name}-{_key(params, inputs)}"
    with FileLock(f"{folder}.lock"):
        folder.mkdir(exist_ok=True)
        try:
            yield folder
        except TrainingError:
            shutil.rmtree(folder)
            raise
        shutil.rmtree(folder)


def _key(params: Sequence[object], inputs: Sequence[Path]) -> str:
    digest = hashlib.sha256(json.dumps(to_jsonable_python(params), sort_keys=True).encode())
    for path in inputs:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                with file.open("rb") as content:
                    digest.update(file.name.encode() + hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:16]
