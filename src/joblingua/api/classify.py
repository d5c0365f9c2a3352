"""`joblingua.classify`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from joblingua.api.inputs import Options, Table
from joblingua.api.results import as_frame
from joblingua.serving.classifying import classify_file
from joblingua.serving.job import to_record

if TYPE_CHECKING:
    import pandas

COLUMNS = ("id", "language", "field", "confidence", "warnings")


def classify(
    ads: Table,
    *,
    model: str | Path | None = None,
    classifier: str | Path | None = None,
    language: str | None = None,
    ray: str | None = None,
    **options: Unpack[Options],
) -> "pandas.DataFrame":
    """Each ad's job field."""
    folder = Path(classifier) if classifier else None
    process = partial(classify_file, model=model, classifier=folder, language=language, ray=ray)
    return as_frame(ads, options, process, COLUMNS, to_record)
