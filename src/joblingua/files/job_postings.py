"""Find schema.org `JobPosting` objects in linked data. The preset `jobposting` gives their columns."""

from collections.abc import Iterator, Mapping
from typing import Any

from joblingua.files.cells import texts


def is_linked_data(record: Mapping[str, Any]) -> bool:
    return _is_posting(record) or "@graph" in record or "schema.org" in str(record.get("@context", ""))


def find_postings(value: Any) -> Iterator[Mapping[str, Any]]:
    """Each posting in `value`: itself, or those in its `@graph`, its `ItemList` or the like."""
    if isinstance(value, dict) and _is_posting(value):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from find_postings(item)


def _is_posting(record: Mapping[str, Any]) -> bool:
    return "@type" in record and any(kind.casefold().endswith("jobposting") for kind in texts(record["@type"]))
