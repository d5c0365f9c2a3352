"""The ads of the project in the working folder, as its users gave them."""

import argparse
from collections.abc import Collection
from pathlib import Path

from joblingua.pipeline.ingested import stream_ingested
from joblingua.translator.corpora.ads import read_ads
from joblingua.translator.engines.packaging import read_export

EXPORT = Path("models/translator/export")


def add_source_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--without", action="append", default=[], metavar="SOURCE", help="leave this source's ads out")


def foreign_ads(count: int, splits: Collection[str], without: Collection[str]) -> list[dict[str, str]]:
    """An even spread of the distinct ads that the exported model translates."""
    languages = read_export(EXPORT)["languages"]
    chosen = {
        (ad.language, ad.id)
        for ad in read_ads(Path("data/clean/ads"))
        if ad.language in languages and ad.split in splits and ad.source not in without
    }
    rows = [row for row in stream_ingested(Path("data/ingested/ads")) if (row["language"], row["id"]) in chosen]
    if len(rows) < count:
        raise SystemExit(f"error: {count} ads are needed, and the data set has {len(rows)}. Lower --ads.")
    return [rows[index * len(rows) // count] for index in range(count)]
