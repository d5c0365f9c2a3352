"""The public ads that the built-in zone model is fitted to and scored on."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from joblingua.ads.zones.labelling import LabelledAd, label_by_passages
from joblingua.ads.zones.passages import Zone
from joblingua.text.markup import strip_markup

AD_FILES = ("public/ads", "audit/ads", "audit/ats", "demands/demands", "demands/occupations")
# No training ad is from these. `esco` holds no ads, and `quenfo` has shuffled paragraphs.
NOT_TRAINED_ON = ("swiss-employers", "lidl", "randstad-italy", "quenfo", "esco")
OWN_LINE = 90
"""A line of this many characters is taken to be one employer's own."""


def labelled_ads(data: Path, split: str) -> Iterator[tuple[str, str, LabelledAd, LabelledAd]]:
    """The source and language of each labelled ad, and the ad without and with the headings that labelled it."""
    blocks = pd.read_parquet(data / "demands/zones.parquet").fillna("")
    for _, ad in blocks[(blocks.split == split) & (blocks.source != "quenfo")].groupby("id", sort=False):
        bare: list[tuple[Zone | None, str]] = []
        whole: list[tuple[Zone | None, str]] = []
        for heading, text, zone in zip(ad.heading, ad.text, ad.zone, strict=True):
            bare.append((Zone(zone) if zone in list(Zone) else None, strip_markup(text)))
            whole += [(None, heading), bare[-1]]
        yield ad.source.iloc[0], ad.language.iloc[0], label_by_passages(bare), label_by_passages(whole)


def zones_table(data: Path) -> pd.DataFrame:
    """The training ads whole, and the passages of the dev and test ads without the headings that labelled them."""
    blocks = pd.read_parquet(data / "demands/zones.parquet")
    # The dev ads of the other sources train.
    blocks = blocks[((blocks.split == "test") | blocks.source.isin(NOT_TRAINED_ON)) & (blocks.source != "quenfo")]
    blocks = blocks.assign(zone=blocks.zone.where(blocks.zone.isin(list(Zone))))
    labelled = blocks[blocks.id.isin(blocks.dropna(subset="zone").id)]
    table = pd.concat([training_ads(data).assign(split="train", zone=None), labelled])
    return table[["id", "source", "language", "split", "text", "zone"]]


def training_ads(data: Path) -> pd.DataFrame:
    """Ads that the track labels by their own headings.

    The files name no employer, so an ad is left out if it shares one long line with a test ad of `zones.parquet`.
    It is also left out if it is mostly an ad of any test set, or mostly an earlier ad.
    """
    blocks = pd.read_parquet(data / "demands/zones.parquet").fillna("")
    blocks["text"] = blocks.heading + "\n" + blocks.text
    zoned = blocks.groupby(["id", "source", "language", "split"], sort=False).text.agg("\n".join).reset_index()
    ads = pd.concat([zoned, *(pd.read_parquet(data / f"{name}.parquet") for name in AD_FILES)]).dropna(subset="text")
    ads = ads[~ads.source.isin(["esco", "quenfo"])]
    ads["text"] = ads.text.map(strip_markup)
    unseen = {line for text in zoned[zoned.split == "test"].text for line in _own_lines(strip_markup(text))}
    taken = {line for text in ads[ads.split == "test"].text for line in _own_lines(text)}
    ids = {*ads[ads.split == "test"].id, *zoned[zoned.split == "test"].id}
    chosen = []
    for ad in ads[~ads.source.isin(NOT_TRAINED_ON) & ~ads.id.isin(ids)].drop_duplicates("id").to_dict("records"):
        lines = _own_lines(ad["text"])
        if lines.isdisjoint(unseen) and len(lines & taken) < len(lines) / 2:
            taken |= lines
            chosen.append(ad)
    return pd.DataFrame(chosen)


def _own_lines(text: str) -> set[str]:
    lines = (line.strip("•-* ") for line in text.splitlines())
    return {line for line in lines if len(line) >= OWN_LINE}
