"""`joblingua.check`."""

from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from joblingua.api.inputs import Options, Table
from joblingua.api.results import as_frame
from joblingua.vacancy.checks.table import Verdict, check_file

if TYPE_CHECKING:
    import pandas

COLUMNS = ("id", "ok", "problems")


def check(texts: Table, *, strict: bool = False, **options: Unpack[Options]) -> "pandas.DataFrame":
    """What each `text` gets wrong or leaves out of the vacancy columns beside it."""
    return as_frame(texts, options, partial(check_file, strict=strict), COLUMNS, as_record)


def as_record(verdict: Verdict) -> dict[str, Any]:
    return {"id": verdict.id, "ok": verdict.ok, "problems": [problem.as_dict() for problem in verdict.problems]}
