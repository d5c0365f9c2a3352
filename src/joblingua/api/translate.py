"""`joblingua.translate`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from joblingua.api.inputs import Options, Table
from joblingua.api.results import as_frame
from joblingua.serving.job import to_record
from joblingua.serving.translating import translate_file

if TYPE_CHECKING:
    import pandas

COLUMNS = ("id", "language", "title", "text", "warnings")


def translate(
    ads: Table,
    *,
    model: str | Path | None = None,
    glossary: str | Path | None = None,
    beam: int | None = None,
    int8: bool | None = None,
    swiss_spelling: bool | None = None,
    language: str | None = None,
    ray: str | None = None,
    verify: bool = False,
    **options: Unpack[Options],
) -> "pandas.DataFrame":
    """Each ad's title and text in German, with its warnings."""
    process = partial(
        translate_file,
        model=model,
        glossary=Path(glossary) if glossary else None,
        beam=beam,
        int8=int8,
        swiss_spelling=swiss_spelling,
        language=language,
        ray=ray,
        verify=verify,
    )
    return as_frame(ads, options, process, COLUMNS, to_record)
