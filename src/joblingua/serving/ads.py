"""Translate and classify files of ads with the models that a project's pipeline made."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from joblingua.classifier import stored
from joblingua.classifier.calibration import Calibration, models_digest
from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest
from joblingua.files.reading import Row
from joblingua.pipeline.project import find_project, own_classifier
from joblingua.pipeline.stage import is_skipped
from joblingua.translator.ad_files import AdWarning, RefusedAd, TranslatedAd, translate_batches
from joblingua.translator.ads import GERMAN
from joblingua.translator.exported import ExportedEngine
from joblingua.translator.glossary import Glossary
from joblingua.translator.whole_ads import AdTranslator

log = logging.getLogger(__name__)

TRANSLATOR = Path("models/translator/export")
CLASSIFIER = Path("models/classifier")
CALIBRATION = Path("models/calibration")

HOW_TO_TRAIN_A_TRANSLATOR = (
    "There is no translation model. Run `dvc repro` in a project whose data set has parallel text, "
    "or give an exported model's folder with --model."
)
HOW_TO_TRAIN_A_CLASSIFIER = (
    "There is no classifier. Put German ads with a `field` into a project's data set and run "
    "`dvc repro train_classifier`, or give a classifier's folder with --classifier."
)


@dataclass(frozen=True)
class ClassifiedAd:
    row: Row
    id: str
    language: str
    field: str
    confidence: float | None
    """The chance that `field` is right. None only where the user's own classifier gives none for a German ad."""
    warnings: tuple[AdWarning, ...]


def translate_file(
    path: Path,
    *,
    model: Path | None = None,
    glossary: Path | None = None,
    beam: int | None = None,
    language: str | None = None,
    required: Collection[str] = (),
) -> Iterator[TranslatedAd | RefusedAd]:
    """Yield each row of a table of ads in German, or the reason why it was refused.

    `model` is an exported model's folder, by default the project's. `glossary` is a table of terms to enforce.
    `required` names further columns that the file must have.
    """
    if beam is not None and beam < 1:
        raise InputError(f"--beam is {beam}. It must be 1 or more.")
    terms = Glossary.from_file(glossary) if glossary else Glossary()
    translator = AdTranslator(_open_translator(model, beam), terms)
    return chain.from_iterable(translate_batches(path, translator, language, required))


def classify_file(
    path: Path,
    *,
    model: Path | None = None,
    classifier: Path | None = None,
    language: str | None = None,
    required: Collection[str] = (),
) -> Iterator[ClassifiedAd | RefusedAd]:
    """Yield the job field of each row of a table of ads, from its title and text, or the reason why it was refused."""
    classifier = classifier or _in_project(CLASSIFIER, HOW_TO_TRAIN_A_CLASSIFIER)
    _warn_of_sample(classifier, read_manifest(classifier, stored.KIND, stored.FORMAT).get("dataset"))
    classify = stored.load_classifier(classifier, own_classifier)
    engine = _EngineOnDemand(model, classifier)
    for batch in translate_batches(path, AdTranslator(engine), language, required):
        predictions = iter(classify([f"{ad.title}\n{ad.text}" for ad in batch if isinstance(ad, TranslatedAd)]))
        for ad in batch:
            if isinstance(ad, RefusedAd):
                yield ad
                continue
            field, confidence = next(predictions)
            # Where a contact detail stands does not matter to a field.
            warnings = tuple(warning for warning in ad.warnings if warning.kind != "misplaced")
            if ad.language != GERMAN:
                confidence = engine.calibration.apply(confidence, ad.language)
                if ad.language not in engine.calibration.curves:
                    message = f"The confidence is not calibrated for these models' translations from {ad.language}."
                    warnings += (AdWarning("uncalibrated", message),)
            yield ClassifiedAd(ad.row, ad.id, ad.language, field, confidence, warnings)


@dataclass(frozen=True)
class _EngineOnDemand:
    """German ads alone need no translation model."""

    model: Path | None
    classifier: Path

    @cached_property
    def _engine(self) -> ExportedEngine:
        return _open_translator(self.model, beam=None)

    @cached_property
    def calibration(self) -> Calibration:
        digest = models_digest(self._engine.folder, self.classifier)
        return Calibration.load(self.classifier.parent / CALIBRATION.name, digest)

    @property
    def languages(self) -> Sequence[str]:
        return self._engine.languages

    def translate(self, segments: Sequence[str], source: str, target: str) -> list[str]:
        return self._engine.translate(segments, source, target)

    def joins(self, joined: str, source: str) -> bool:
        return self._engine.joins(joined, source)


def _open_translator(model: Path | None, beam: int | None) -> ExportedEngine:
    engine = ExportedEngine(model or _in_project(TRANSLATOR, HOW_TO_TRAIN_A_TRANSLATOR), beam)
    _warn_of_sample(engine.folder, engine.manifest.get("dataset"))
    return engine


def _in_project(output: Path, advice: str) -> Path:
    project = find_project()
    if project is None or not (project / output).is_dir() or is_skipped(project / output):
        raise InputError(advice)
    return project / output


def _warn_of_sample(folder: Path, dataset: str | None) -> None:
    if dataset == "sample":
        log.warning("%s was trained on the bundled sample, which only shows that the pipeline works.", folder)
