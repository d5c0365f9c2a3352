"""Translate one ad, or a file of them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from joblingua.files.journal import Journal, Work
from joblingua.files.source import Readable
from joblingua.serving.batches import in_batches, single_row
from joblingua.serving.cluster import translate_on_ray
from joblingua.serving.job import TranslationJob, from_record
from joblingua.translator.rows import RefusedAd, TranslatedAd


@dataclass(frozen=True)
class Translator:
    """Opens a model once, and translates one ad at a time."""

    job: TranslationJob

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        *,
        glossary: str | Path | None = None,
        beam: int | None = None,
        int8: bool | None = None,
        swiss_spelling: bool | None = None,
        verify: bool = False,
    ) -> "Translator":
        terms = Path(glossary) if glossary else None
        return cls(TranslationJob.of(model, terms, beam, int8, swiss_spelling, verify=verify))

    def __call__(self, text: str = "", *, title: str = "", language: str | None = None) -> TranslatedAd:
        """Raises a `RefusedAd` for an ad without words, or in a language that the model lacks."""
        row = single_row(text, title, language)
        ad: TranslatedAd | RefusedAd = from_record(row, self.job([row])[0])
        if isinstance(ad, RefusedAd):
            raise ad
        return ad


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
    verify: bool = False,
) -> Iterator[TranslatedAd | RefusedAd]:
    """Yield each row of a table of ads in German, or the reason why it was refused.

    `model` is a folder or a hub name: by default the project's model, or else Opus-MT. `glossary` is a table of terms
    to enforce. `required` names further columns that the file must have. `ray` is a cluster's address, or `local`.
    `journal` comes from `journal_beside`, and holds what an earlier run finished. `verify` compares the meaning of each
    sentence and its translation.
    """
    job = TranslationJob.of(model, glossary, beam, int8, swiss_spelling, language, verify=verify)
    return in_batches(file, required, translating(job, ray), job.settings(), journal, TranslatedAd)


def translating(job: TranslationJob, ray: str | None) -> Work:
    return partial(translate_on_ray, job, ray) if ray else partial(map, job)
