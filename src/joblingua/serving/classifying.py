"""Classify one ad, or a file of them."""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from joblingua.classifier.stored import is_multilingual
from joblingua.files.journal import Batch, Journal, with_batches
from joblingua.files.reading import Row
from joblingua.files.source import Readable
from joblingua.serving.batches import in_batches, single_row
from joblingua.serving.cluster import run_on_ray
from joblingua.serving.coding import DOUBTS, OCCUPATION_COLUMNS, CodingJob
from joblingua.serving.german_route import GermanRoute
from joblingua.serving.job import TranslationJob, from_record
from joblingua.serving.models import choose_translator, find_classifier
from joblingua.translator.rows import RefusedAd
from joblingua.translator.translating import AdWarning

if TYPE_CHECKING:
    from joblingua.occupations.coder import Candidate

log = logging.getLogger(__name__)

COLUMNS = ("id", "language", "field", "confidence", "warnings")


@dataclass(frozen=True)
class ClassifiedAd:
    row: Row
    id: str
    language: str
    field: str | None
    """None only from the built-in coder, for what is no job or too vague."""
    confidence: float | None
    """The chance that `field` is right. None without a field, and where the user's own classifier gives none."""
    warnings: tuple[AdWarning, ...]
    isco: str | None = None
    occupation: str | None = None
    isco_confidence: float | None = None
    candidates: "list[Candidate] | None" = None
    """The best five unit groups. None where occupations were not asked for."""


class Classifier:
    """Opens its models once, and classifies one ad at a time.

    `folder` and `job` are a German classifier and its translator. `coding` works beside them, or without them.
    """

    def __init__(
        self,
        folder: Path | None,
        job: TranslationJob | None,
        title_memory: bool | None = None,
        coding: CodingJob | None = None,
    ) -> None:
        self._german = GermanRoute(folder, job, title_memory) if folder and job else None
        self._coding = coding

    @classmethod
    def load(
        cls,
        classifier: str | Path | None = None,
        *,
        model: str | Path | None = None,
        language: str | None = None,
        taxonomy: str | Path | None = None,
        titles: str | Path | None = None,
        occupations: bool = False,
        encoder: str | Path | None = None,
        title_memory: bool | None = None,
    ) -> "Classifier":
        """The named classifier, or the project's, or else the built-in coder. The options are the command's."""
        folder = find_classifier(Path(classifier) if classifier else None, model)
        occupations = occupations or bool(taxonomy or titles) or folder is None
        if folder is None or is_multilingual(folder):
            if model and folder is None:
                log.warning("There is no German classifier, so nothing is translated, and --model is not used.")
            return cls(None, None, coding=CodingJob.of(encoder, taxonomy, titles, language, folder, occupations))
        # The classifier learnt from German ads as they are, English passages included.
        job = TranslationJob.of(choose_translator(model, folder), language=language, inside_german=False)
        return cls(
            folder, job, title_memory, CodingJob.of(encoder, taxonomy, titles, language) if occupations else None
        )

    @property
    def columns(self) -> tuple[str, ...]:
        return COLUMNS + OCCUPATION_COLUMNS if self._coding and self._coding.occupations else COLUMNS

    def __call__(self, text: str = "", *, title: str = "", language: str | None = None) -> ClassifiedAd:
        """Raises a `RefusedAd` for an ad without words, or in a language that the models lack."""
        row = single_row(text, title, language)
        [[record]] = self.work([[row]])
        ad: ClassifiedAd | RefusedAd = from_record(row, record, ClassifiedAd)
        if isinstance(ad, RefusedAd):
            raise ad
        return ad

    def file(
        self, file: Readable, required: Collection[str] = (), ray: str | None = None, journal: Journal | None = None
    ) -> Iterator[ClassifiedAd | RefusedAd]:
        work = partial(self.work, ray=ray)
        return in_batches(file, required, work, self.settings(), journal, ClassifiedAd, title_is_enough=True)

    def settings(self) -> dict[str, Any]:
        """Everything that decides the results, beside the rows."""
        german = self._german.settings() if self._german else {}
        return german | {"coding": self._coding.settings() if self._coding else None}

    def work(self, batches: Iterable[Batch], ray: str | None = None) -> Iterator[list[dict[str, Any]]]:
        if self._german:
            for batch, records in with_batches(batches, partial(self._german.work, ray=ray)):
                yield list(map(_with_occupation, records, self._coding(batch))) if self._coding else records
        elif self._coding:
            yield from run_on_ray(self._coding, ray, batches) if ray else map(self._coding, batches)


def classify_file(
    file: Readable,
    *,
    model: str | Path | None = None,
    classifier: Path | None = None,
    language: str | None = None,
    required: Collection[str] = (),
    ray: str | None = None,
    journal: Journal | None = None,
    taxonomy: str | Path | None = None,
    titles: str | Path | None = None,
    occupations: bool = False,
    encoder: str | Path | None = None,
    title_memory: bool | None = None,
) -> Iterator[ClassifiedAd | RefusedAd]:
    """Yield the field and occupation of each row of a table of ads, or the reason why it was refused."""
    loaded = Classifier.load(
        classifier,
        model=model,
        language=language,
        taxonomy=taxonomy,
        titles=titles,
        occupations=occupations,
        encoder=encoder,
        title_memory=title_memory,
    )
    return loaded.file(file, required, ray, journal)


def _with_occupation(classified: dict[str, Any], coded: dict[str, Any]) -> dict[str, Any]:
    if "refused" in classified:
        return classified
    if "refused" in coded:
        return classified | {"warnings": [*classified["warnings"], {"kind": "not_coded", "message": coded["refused"]}]}
    doubts = [warning for warning in coded["warnings"] if warning["kind"] in DOUBTS]
    occupation = {name: coded[name] for name in OCCUPATION_COLUMNS}
    return classified | occupation | {"warnings": classified["warnings"] + doubts}
