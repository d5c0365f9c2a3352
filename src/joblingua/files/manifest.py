"""The `joblingua.json` that says what a stored folder is, and in which version of its format."""

import json
from pathlib import Path
from typing import Any

from joblingua.errors import InputError
from joblingua.files.atomic import write_json

MANIFEST = "joblingua.json"


def write_manifest(folder: Path, kind: str, version: int, **details: Any) -> None:
    write_json(folder / MANIFEST, {"kind": kind, "format": version, **details})


def read_manifest(folder: Path, kind: str, version: int) -> dict[str, Any]:
    """Return the manifest of a folder that holds a `kind` in format `version` or an earlier one."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        found_kind, found_version = manifest["kind"], int(manifest["format"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder} holds no {kind}: its {MANIFEST} is missing or damaged.") from error
    if found_kind != kind:
        raise InputError(f"{folder} holds a {found_kind}, not a {kind}.")
    if found_version > version:
        raise InputError(f"{folder} is in format {found_version}; this release reads {version}. Upgrade joblingua.")
    return manifest
