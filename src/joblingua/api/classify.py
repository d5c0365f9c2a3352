"""`joblingua.classify`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from joblingua.api.inputs import Options, Table
from joblingua.api.results import as_frame
from joblingua.serving.classifying import Classifier
from joblingua.serving.job import to_record

if TYPE_CHECKING:
    import pandas


def classify(
    ads: Table,
    *,
    model: str | Path | None = None,
    classifier: str | Path | None = None,
    language: str | None = None,
    ray: str | None = None,
    taxonomy: str | Path | None = None,
    titles: str | Path | None = None,
    occupations: bool = False,
    encoder: str | Path | None = None,
    title_memory: bool | None = None,
    **options: Unpack[Options],
) -> "pandas.DataFrame":
    """Each ad's job field and, from the built-in coder, its ISCO-08 unit group."""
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
    return as_frame(ads, options, partial(loaded.file, ray=ray), loaded.columns, to_record)
