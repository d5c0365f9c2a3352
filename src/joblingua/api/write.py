"""`joblingua.write`."""

import functools
import logging
from os import PathLike
from typing import TYPE_CHECKING, Any, Unpack

from joblingua.api.inputs import Options, Table
from joblingua.api.results import as_frame
from joblingua.vacancy.fields import Section
from joblingua.writer.writing import Written, write_file

if TYPE_CHECKING:
    import pandas

log = logging.getLogger(__name__)

COLUMNS = ("id", "language", *map(str, Section))
PARTIAL_COLUMNS = (*COLUMNS, "left_out")


def write(
    vacancies: Table,
    *,
    model: str | PathLike[str] | None = None,
    language: str | None = None,
    seed: int = 0,
    partial: bool = False,
    **options: Unpack[Options],
) -> "pandas.DataFrame":
    """Each vacancy's salary, hours, contract and location lines. `model` is a phrase book or a release's folder.

    With `partial`, an unusable cell costs only its own section, which the column `left_out` then names.
    """
    process = functools.partial(write_file, book=model, language=language, seed=seed, partial=partial)
    return as_frame(vacancies, options, process, PARTIAL_COLUMNS if partial else COLUMNS, as_record)


def as_record(written: Written) -> dict[str, Any]:
    """The output has no column for warnings, so they are logged."""
    for warning in written.warnings:
        log.warning("%s: %s", written.row.place, warning.message)
    lines = {str(section): line for section, line in written.lines.items()}
    return {"id": written.id, "language": written.language, **lines, "left_out": ", ".join(written.left_out) or None}
