"""The public data that the occupation coder is fitted and measured on. DATA holds `public/` and `occupations/`."""

from pathlib import Path

import pandas as pd

from joblingua.occupations.coder import Ad
from joblingua.text.markup import one_line, strip_markup

SOURCES = {"en": "hahu", "fr": "france-travail", "de": "swiss-employers"}
"""Real ads. Those made of ESCO's descriptions are left out, since ESCO's files hold them word for word."""


def real_ads(data: Path, language: str, *splits: str) -> pd.DataFrame:
    """The ads that have a `field` or an `isco`, without markup."""
    ads = pd.read_parquet(data / "public/ads.parquet")
    ads = ads[(ads.source == SOURCES[language]) & (ads.language == language) & ads.split.isin(splits)]
    ads = ads.merge(pd.read_parquet(data / "occupations/ad_codes.parquet"), on="id", how="left")
    ads = ads[ads.field.notna() | ads.isco.notna()]
    return ads.assign(title=ads.title.fillna("").map(strip_markup).map(one_line), text=ads.text.map(strip_markup))


def as_ads(frame: pd.DataFrame) -> list[Ad]:
    return list(zip(frame.title, frame.text, frame.language, strict=True))
