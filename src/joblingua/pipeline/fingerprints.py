"""Which library files a stage imports, and their hashes.

A stage depends on its fingerprint rather than on `src/`, so one dvc.yaml serves a checkout and an installed package,
and an edit reruns only the stages that it can affect. A package's data files count as part of its `__init__.py`.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[1]
DATA_SUFFIXES = (".toml", ".txt")


def fingerprint(script: Path, library: Path = LIBRARY) -> str:
    """One line for each library file that `script` imports, directly or not, at the top or inside a function."""
    seen: set[Path] = set()
    waiting = [script]
    while waiting:
        found = set(_imported_files(waiting.pop(), library)) - seen
        seen |= found
        waiting.extend(found)
    for package in [file.parent for file in seen if file.name == "__init__.py"]:
        seen.update(file for file in package.iterdir() if file.suffix in DATA_SUFFIXES)
    return "".join(f"{_hash(file)}  {file.relative_to(library).as_posix()}\n" for file in sorted(seen))


def _imported_files(file: Path, library: Path) -> Iterator[Path]:
    for name in _imported_names(file.read_text(encoding="utf-8")):
        parts = name.split(".")
        if parts[0] != library.name:
            continue
        for depth in range(1, len(parts) + 1):
            base = library.parent.joinpath(*parts[:depth])
            yield from (path for path in (base / "__init__.py", base.with_suffix(".py")) if path.is_file())


@cache
def _imported_names(source: str) -> list[str]:
    names: list[str] = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.extend(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.extend(f"{node.module}.{alias.name}" for alias in node.names)
    return names


def _hash(file: Path) -> str:
    # Read as text, so that a checkout with Windows line ends has the same fingerprint.
    return hashlib.sha256(file.read_text(encoding="utf-8").encode()).hexdigest()[:16]
