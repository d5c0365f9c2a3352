"""`joblingua.extract`."""

from decimal import Decimal
from typing import TYPE_CHECKING, Any, Unpack

from joblingua.api.inputs import Options, Table
from joblingua.api.results import as_frame
from joblingua.vacancy.extraction import Extracted, extract_file
from joblingua.vacancy.fields import VACANCY_COLUMNS

if TYPE_CHECKING:
    import pandas

COLUMNS = (*VACANCY_COLUMNS, "quotes")


def extract(ads: Table, **options: Unpack[Options]) -> "pandas.DataFrame":
    """The vacancy columns that each ad's `title` and `text` state, and under `quotes` the words that state them."""
    return as_frame(ads, options, extract_file, COLUMNS, as_record)


def as_record(extracted: Extracted) -> dict[str, Any]:
    fields = {name: _cell(value) for name, value in extracted.fields.items()}
    return {"id": extracted.id, "language": extracted.language, **fields, "quotes": dict(extracted.quotes)}


def _cell(value: object) -> object:
    """Numbers that a spreadsheet or pandas can add up. Two decimals survive the way through a float and back."""
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(round(value, 2))
    return value if isinstance(value, bool) else str(value)
