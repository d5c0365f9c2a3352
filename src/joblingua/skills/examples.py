"""Texts with the skills that they name, to fit and score a skill model."""

from collections.abc import Iterator
from dataclasses import dataclass

from joblingua.ads.ad import AD_COLUMNS, read_ad
from joblingua.ads.zones.passages import Zone
from joblingua.errors import InputError, RowError
from joblingua.files.list_cells import list_items
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable
from joblingua.skills.sentences import READ_ZONES, Sentence

COLUMNS = (*AD_COLUMNS, "skills", "zone")


@dataclass(frozen=True)
class Example:
    """A term or a sentence, with all the skills that it names. One without any shows what a false alarm is."""

    text: str
    language: str
    skills: frozenset[str]
    """Labels of the list. For ESCO, URIs, their last parts, or English labels."""
    zone: Zone = Zone.REQUIREMENTS

    @property
    def sentence(self) -> Sentence:
        return Sentence(self.text, self.zone)

    def names(self, label: str, uri: str | None = None) -> bool:
        names = {label, uri, uri.rpartition("/")[2]} if uri else {label}
        return not self.skills.isdisjoint(names)


def read_examples(file: Readable) -> Iterator[Example]:
    """Read a table with `text` and `skills` (a list, or parted by `|`), and optionally `language` and `zone`."""
    for row in read_rows(file, COLUMNS, ("text", "skills")):
        try:
            yield read_example(row)
        except RowError as refusal:
            raise InputError(str(refusal)) from refusal


def read_example(row: Row) -> Example:
    """A row without words, in another language or with an unknown zone is a `RowError`."""
    zone = row["zone"].casefold() or Zone.REQUIREMENTS
    if zone not in READ_ZONES:
        raise RowError(row.place, "zone", f"is {row['zone']!r}. Skills are read in {', '.join(READ_ZONES)}.")
    ad = read_ad(row)
    return Example(" ".join(ad.text.split()), ad.language, frozenset(list_items(row["skills"])), Zone(zone))
