"""Which models a command uses: the ones that it is given, the project's, or Opus-MT."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from joblingua.classifier import stored
from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest
from joblingua.languages import LANGUAGES
from joblingua.pipeline.project import find_project
from joblingua.pipeline.stage import is_skipped
from joblingua.translator.engines.interface import Engine
from joblingua.translator.engines.opening import open_engine
from joblingua.translator.engines.pretrained.models import OPUS_MT

log = logging.getLogger(__name__)

TRANSLATOR = Path("models/translator/export")
CLASSIFIER = Path("models/classifier")

HOW_TO_TRAIN_A_CLASSIFIER = (
    "There is no classifier. Put German ads with a `field` into a project's data set and run "
    "`dvc repro train_classifier`, or give a classifier's folder with --classifier."
)


def choose_translator(model: str | Path | None) -> str:
    """A hub name, or a path that holds in any working folder."""
    name = str(model or _in_project(TRANSLATOR) or OPUS_MT)
    is_path = any(Path(name.replace("{language}", code)).exists() for code in LANGUAGES)
    return str(Path(name).absolute()) if is_path else name


def choose_classifier(classifier: Path | None) -> Path:
    folder = classifier or _in_project(CLASSIFIER)
    if folder is None:
        raise InputError(HOW_TO_TRAIN_A_CLASSIFIER)
    warn_of_sample(folder, read_manifest(folder, stored.KIND, stored.FORMAT).get("dataset"))
    return folder


def warn_of_sample(folder: str | Path, dataset: str | None) -> None:
    if dataset == "sample":
        log.warning("%s was trained on the bundled sample, which only shows that the pipeline works.", folder)


@dataclass(frozen=True)
class EngineOnDemand:
    """An `Engine` that opens its model on first use: German ads alone need none."""

    model: str
    beam: int | None = None
    int8: bool | None = None

    @cached_property
    def _engine(self) -> Engine:
        return open_engine(self.model, self.beam, self.int8)

    @property
    def languages(self) -> Sequence[str]:
        return self._engine.languages

    def translate(self, segments: Sequence[str], source: str, target: str) -> list[str]:
        return self._engine.translate(segments, source, target)

    def joins(self, joined: str, source: str) -> bool:
        return self._engine.joins(joined, source)

    def knows(self, character: str, source: str) -> bool:
        return self._engine.knows(character, source)


def _in_project(output: Path) -> Path | None:
    project = find_project()
    return project / output if project and (project / output).is_dir() and not is_skipped(project / output) else None
