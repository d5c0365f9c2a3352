"""Find schema.org `JobPosting` objects in linked data. The preset `jobposting` gives their columns."""

from collections.abc import Iterator, Mapping
from typing import Any

from joblingua.files.cells import Converted, texts
from joblingua.files.presets import load_preset


def is_linked_data(record: Mapping[str, Any]) -> bool:
    return _is_posting(record) or "@graph" in record or "schema.org" in str(record.get("@context", ""))


def find_postings(value: Any) -> Iterator[Mapping[str, Any]]:
    """Each posting in `value`: itself, or those in its `@graph`, its `ItemList` or the like."""
    if isinstance(value, dict) and _is_posting(value):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from find_postings(item)


def posting_record(posting: Mapping[str, Any]) -> Converted:
    """The posting's own properties, and the columns that they give."""
    preset = load_preset("jobposting")
    return Converted({**posting, **preset.cells(posting, preset.fields)[0]})


def _is_posting(record: Mapping[str, Any]) -> bool:
    return "@type" in record and any(kind.casefold().endswith("jobposting") for kind in texts(record["@type"]))
