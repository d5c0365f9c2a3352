"""`joblingua.audit`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Unpack

from joblingua.api.check import COLUMNS, as_record
from joblingua.api.inputs import Options, Table, several
from joblingua.api.results import as_frame
from joblingua.vacancy.audits.table import audit_file

if TYPE_CHECKING:
    import pandas


def audit(ads: Table, *, require: str | Sequence[str] = (), **options: Unpack[Options]) -> "pandas.DataFrame":
    """Where each ad's `title` and `text` contradict the vacancy columns beside them, each time with a quote.

    Silence is no problem, but for the facts in `require`, such as `"salary"`.
    """
    return as_frame(ads, options, partial(audit_file, require=several(require)), COLUMNS, as_record)
