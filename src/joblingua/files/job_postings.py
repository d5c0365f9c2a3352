"""schema.org `JobPosting` objects as records with the columns of an ad and a vacancy."""

from collections.abc import Iterator, Mapping
from typing import Any

from joblingua.files.cells import Converted, first_text, follow, texts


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
    """The posting's own properties stay, for a mapping to use. `estimatedSalary` is no offer, and is not read."""

    def pay(name: str) -> str:
        return first_text(posting, f"baseSalary.value.{name}", f"baseSalary.{name}")

    places = [_place(location) for location in follow(posting, "jobLocation")]
    columns = {
        "id": first_text(posting, "identifier.value", "identifier", "id"),
        "title": first_text(posting, "title", "name"),
        "text": "\n".join(texts(posting.get("description"))),
        "language": first_text(posting, "inLanguage.alternateName", "inLanguage.name", "inLanguage", "language"),
        "min_salary": pay("minValue"),
        "max_salary": pay("maxValue"),
        "salary": pay("value") or first_text(posting, "baseSalary"),
        "salary_period": pay("unitText") or pay("unitCode"),
        "currency": pay("currency") or first_text(posting, "salaryCurrency"),
        "job_type": ", ".join(text.rpartition("schema.org/")[2] for text in texts(posting.get("employmentType"))),
        "place": ", ".join(dict.fromkeys(filter(None, places))),
        "remote": "true" if "TELECOMMUTE" in map(str.upper, texts(posting.get("jobLocationType"))) else "",
    }
    return Converted({**posting, **columns})


def _is_posting(record: Mapping[str, Any]) -> bool:
    return "@type" in record and any(kind.casefold().endswith("jobposting") for kind in texts(record["@type"]))


def _place(location: Any) -> str:
    return first_text(
        {"at": location}, "at.address.addressLocality", "at.addressLocality", "at.address", "at.name", "at"
    )
