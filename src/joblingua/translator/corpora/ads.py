"""Cleaned ads, and their stored form."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from joblingua.files.writing import write_rows
from joblingua.languages import GERMAN
from joblingua.text.documents import Segment, join_document
from joblingua.text.words import comparison_key
from joblingua.translator.corpora.splits import Split

ADS = "ads.parquet"


@dataclass(frozen=True)
class Ad:
    id: str
    language: str
    segments: tuple[Segment, ...]
    """Line 0 is the title, and has no segment where there is none."""
    field: str = ""
    split: Split = Split.TRAIN
    source: str = ""
    reference: tuple[Segment, ...] = ()

    @property
    def text(self) -> str:
        """The title, a line break and the body."""
        return join_document(self.segments)

    @property
    def as_written(self) -> tuple[str, str, str]:
        """The title, the body and the language."""
        title, _, body = self.text.partition("\n")
        return title, body, self.language


def held_out(ads: Iterable[Ad], german: bool) -> list[Ad]:
    """The dev and test ads that are in German, or those that are not."""
    return [ad for ad in ads if ad.split is not Split.TRAIN and (ad.language == GERMAN) == german]


def labelled_german(ads: Iterable[Ad]) -> list[Ad]:
    """The ads that train a classifier."""
    return [ad for ad in ads if ad.language == GERMAN and ad.split is Split.TRAIN and ad.field]


def held_out_keys(ads: Iterable[Ad]) -> set[str]:
    """The comparison keys of all dev and test text, which no training corpus may hold."""
    scored = (ad for ad in ads if ad.split is not Split.TRAIN)
    return {comparison_key(segment.text) for ad in scored for segment in (*ad.segments, *ad.reference)}


def write_ads(folder: Path, ads: Sequence[Ad]) -> None:
    write_rows(folder / ADS, map(asdict, ads), [field.name for field in fields(Ad)])


def read_ads(folder: Path) -> list[Ad]:
    import pyarrow.parquet

    ads = []
    for row in pyarrow.parquet.read_table(folder / ADS).to_pylist():
        for column in ("segments", "reference"):
            row[column] = tuple(Segment(**{**part, "masks": tuple(part["masks"])}) for part in row[column])
        ads.append(Ad(**{**row, "split": Split(row["split"])}))
    return ads
