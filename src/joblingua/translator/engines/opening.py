"""Open whatever names a model: an export of either engine, a transformers folder, or a name on the hub."""

import re
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.manifest import MANIFEST, read_manifest
from joblingua.translator.engines.packaging import FORMAT, KIND
from joblingua.translator.engines.pretrained.engine import PretrainedEngine
from joblingua.translator.engines.sockeye.engine import ExportedEngine

_HUB_NAME = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*")


def open_export(folder: Path, beam: int | None = None, int8: bool | None = None) -> ExportedEngine | PretrainedEngine:
    """`beam` and `int8` override the ones that the model was exported with."""
    if read_manifest(folder, KIND, FORMAT).get("engine") == "pretrained":
        return PretrainedEngine.exported(folder, beam, int8)
    return ExportedEngine(folder, beam, int8)


def is_export(model: str | Path) -> bool:
    """Whether `model` is meant as an export. Any folder but a transformers one is, so that the error says so."""
    folder = Path(model)
    if (folder / MANIFEST).exists():
        return True
    return folder.is_dir() and ((folder / "model.bin").exists() or not (folder / "config.json").exists())


def open_engine(
    model: str | Path, beam: int | None = None, int8: bool | None = None
) -> ExportedEngine | PretrainedEngine:
    if is_export(model):
        return open_export(Path(model), beam, int8)
    name = str(model)
    if "{language}" not in name and not Path(name).is_dir() and not _HUB_NAME.fullmatch(name):
        raise InputError(f"{name} is neither a folder nor the name of a model on the hub.")
    return PretrainedEngine.published(name, beam, int8)
