"""Translate and classify files of ads, a batch at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from joblingua.classifier.calibration import Calibration, models_digest
from joblingua.classifier.prediction import Classify
from joblingua.classifier.stored import load_classifier
from joblingua.files.journal import Batch, Journal, Work, with_batches
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable
from joblingua.pipeline.project import own_classifier
from joblingua.serving.cluster import translate_on_ray
from joblingua.serving.job import TranslationJob, from_record, to_record
from joblingua.serving.models import choose_classifier
from joblingua.translator.ad_cleaning import plain_ad
from joblingua.translator.ad_files import COLUMNS, RefusedAd, TranslatedAd
from joblingua.translator.ads import GERMAN
from joblingua.translator.engines import is_export
from joblingua.translator.whole_ads import AdWarning

BATCH_ADS = 100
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


def translate_file(
    file: Readable,
    *,
    model: str | Path | None = None,
    glossary: Path | None = None,
    beam: int | None = None,
    int8: bool | None = None,
    swiss_spelling: bool | None = None,
    language: str | None = None,
    required: Collection[str] = (),
    ray: str | None = None,
    journal: Journal | None = None,
) -> Iterator[TranslatedAd | RefusedAd]:
    """Yield each row of a table of ads in German, or the reason why it was refused.

    `model` is a folder or a hub name: by default the project's model, or else Opus-MT. `glossary` is a table of terms
    to enforce. `required` names further columns that the file must have. `ray` is a cluster's address, or `local`.
    `journal` comes from `journal_beside`, and holds what an earlier run finished.
    """
    job = TranslationJob.of(model, glossary, beam, int8, swiss_spelling, language)
    return _results(file, required, _translating(job, ray), job.settings(), journal, TranslatedAd)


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
    folder = choose_classifier(classifier)
    classify = load_classifier(folder, own_classifier)
    # The classifier learnt from German ads as they are, English passages included.
    job = TranslationJob.of(model, language=language, inside_german=False)
    digest = models_digest(*[Path(job.model)] * is_export(job.model), folder)
    calibration = Calibration.load(folder.parent / CALIBRATION, digest)

    def work(batches: Iterable[Batch]) -> Iterator[list[dict[str, Any]]]:
        for batch, records in with_batches(batches, _translating(job, ray)):
            yield list(map(to_record, _classified(list(map(from_record, batch, records)), classify, calibration)))

    settings = job.settings() | {"classifier": digest, "calibration": calibration.curves}
    return _results(file, required, work, settings, journal, ClassifiedAd)


def _translating(job: TranslationJob, ray: str | None) -> Work:
    return partial(translate_on_ray, job, ray) if ray else partial(map, job)


def _results(
    file: Readable,
    required: Collection[str],
    work: Work,
    settings: dict[str, Any],
    journal: Journal | None,
    kind: Callable[..., Any],
) -> Iterator[Any]:
    rows = read_rows(file, COLUMNS, ["text", *required])
    batches = iter(lambda: list(islice(rows, BATCH_ADS)), [])
    for batch, records in journal.run(settings, batches, work) if journal else with_batches(batches, work):
        yield from (from_record(row, record, kind) for row, record in zip(batch, records, strict=True))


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
