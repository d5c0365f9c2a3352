"""Classify one ad, or a file of them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from joblingua.classifier.calibration import Calibration, models_digest
from joblingua.classifier.prediction import Classify
from joblingua.classifier.stored import load_classifier
from joblingua.files.journal import Batch, Journal, with_batches
from joblingua.files.reading import Row
from joblingua.files.source import Readable
from joblingua.languages import GERMAN
from joblingua.pipeline.project import own_classifier
from joblingua.serving.batches import in_batches, single_row
from joblingua.serving.job import TranslationJob, from_record, to_record
from joblingua.serving.models import choose_classifier
from joblingua.serving.translating import translating
from joblingua.text.markup import plain_ad
from joblingua.translator.engines.opening import is_export
from joblingua.translator.rows import RefusedAd, TranslatedAd
from joblingua.translator.translating import AdWarning

CALIBRATION = "calibration"
ABOUT_THE_GERMAN_TEXT = ("pieced", "pay_terms")
"""Warnings that do not bear on an ad's field."""


@dataclass(frozen=True)
class ClassifiedAd:
    row: Row
    id: str
    language: str
    field: str
    confidence: float | None
    """The chance that `field` is right. None only where the user's own classifier gives none."""
    warnings: tuple[AdWarning, ...]


class Classifier:
    """Opens a classifier and its translator once, and classifies one ad at a time."""

    def __init__(self, folder: Path, job: TranslationJob) -> None:
        self._job = job
        self._classify = load_classifier(folder, own_classifier)
        self._digest = models_digest(*[Path(job.model)] * is_export(job.model), folder)
        self._calibration = Calibration.load(folder.parent / CALIBRATION, self._digest)

    @classmethod
    def load(
        cls, classifier: str | Path | None = None, *, model: str | Path | None = None, language: str | None = None
    ) -> "Classifier":
        folder = choose_classifier(Path(classifier) if classifier else None)
        # The classifier learnt from German ads as they are, English passages included.
        return cls(folder, TranslationJob.of(model, language=language, inside_german=False))

    def __call__(self, text: str = "", *, title: str = "", language: str | None = None) -> ClassifiedAd:
        row = single_row(text, title, language)
        [[record]] = self.work([[row]])
        ad: ClassifiedAd | RefusedAd = from_record(row, record, ClassifiedAd)
        if isinstance(ad, RefusedAd):
            raise ad
        return ad

    def settings(self) -> dict[str, Any]:
        """Everything that decides the results, beside the rows."""
        return self._job.settings() | {"classifier": self._digest, "calibration": self._calibration.curves}

    def work(self, batches: Iterable[Batch], ray: str | None = None) -> Iterator[list[dict[str, Any]]]:
        for batch, records in with_batches(batches, translating(self._job, ray)):
            german = list(map(from_record, batch, records))
            yield list(map(to_record, _classified(german, self._classify, self._calibration)))


def classify_file(
    file: Readable,
    *,
    model: str | Path | None = None,
    classifier: Path | None = None,
    language: str | None = None,
    required: Collection[str] = (),
    ray: str | None = None,
    journal: Journal | None = None,
) -> Iterator[ClassifiedAd | RefusedAd]:
    """Yield the job field of each row of a table of ads, from its title and text, or the reason why it was refused."""
    loaded = Classifier.load(classifier, model=model, language=language)
    return in_batches(file, required, partial(loaded.work, ray=ray), loaded.settings(), journal, ClassifiedAd)


def _classified(
    batch: list[TranslatedAd | RefusedAd], classify: Classify, calibration: Calibration
) -> Iterator[ClassifiedAd | RefusedAd]:
    texts = [plain_ad(ad.title, ad.text) for ad in batch if isinstance(ad, TranslatedAd)]
    predictions = iter(classify(texts) if texts else ())
    for ad in batch:
        if isinstance(ad, RefusedAd):
            yield ad
            continue
        field, confidence = next(predictions)
        warnings = tuple(warning for warning in ad.warnings if warning.kind not in ABOUT_THE_GERMAN_TEXT)
        if ad.language != GERMAN:
            confidence = calibration.apply(confidence, ad.language)
            if ad.language not in calibration.curves:
                message = f"The confidence is not calibrated for these models' translations from {ad.language}."
                warnings += (AdWarning("uncalibrated", message),)
        yield ClassifiedAd(ad.row, ad.id, ad.language, field, confidence, warnings)
