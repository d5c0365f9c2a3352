"""Small model-written files with which each command can be tried. Their employers and ads are made up."""

import shutil
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.atomic import new_file

SUFFIXES = (".csv", ".json")


def copy_examples(folder: Path) -> list[Path]:
    """Copy the files into `folder`, and return the copies. No other file of the same name is replaced."""
    sources = sorted(file for file in Path(__file__).parent.iterdir() if file.suffix in SUFFIXES)
    copies = [folder / source.name for source in sources]
    for source, copy in zip(sources, copies, strict=True):
        if copy.exists() and not (copy.is_file() and copy.read_bytes() == source.read_bytes()):
            raise InputError(f"{copy} exists already, and differs from the example. Name another folder.")
    for source, copy in zip(sources, copies, strict=True):
        with new_file(copy) as draft:
            shutil.copyfile(source, draft)
    return copies
