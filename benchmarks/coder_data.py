"""The public data that the occupation coder is fitted and measured on.

DATA holds the folders `public`, `audit`, `occupations`, `demands`, `quarter` and `exports`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from joblingua.ads.ad import Ad, read_ad
from joblingua.files.reading import Row
from joblingua.ml.encoder import Encoder
from joblingua.occupations.catalogue import Catalogue
from joblingua.occupations.cleaning import clean_label
from joblingua.occupations.examples import CodedAd
from joblingua.occupations.labels import Label, label_forms
from joblingua.occupations.memory import built_in_lookup
from joblingua.text.markup import one_line, strip_markup

SOURCES = {"en": "hahu", "fr": "france-travail", "de": "swiss-employers"}
"""Real ads. Those made of ESCO's descriptions are left out, since ESCO's files hold them word for word."""
LABELS = Path(__file__).parent.parent / "results/occupation_labels.csv"
FILES = {"public": "public/ads.parquet", "audit": "audit/ads.parquet", "ats": "audit/ats.parquet"}
# Nobody checked these codes against their ads, and many come through a crosswalk.
WEIGHTS = {"hahu": 0.9, "france-travail": 0.6, "arbeitsagentur": 0.3, "jobbert": 0.2, "melo": 0.3}
JOBBERT_TITLES = 1500
ESCO_URI = "http://data.europa.eu/esco/occupation/"


def real_ads(data: Path, language: str, *splits: str) -> pd.DataFrame:
    """The ads that have a `field` or an `isco` from their source, without markup."""
    ads = pd.read_parquet(data / "public/ads.parquet")
    ads = ads[(ads.source == SOURCES[language]) & (ads.language == language) & ads.split.isin(splits)]
    ads = ads.merge(pd.read_parquet(data / "occupations/ad_codes.parquet"), on="id", how="left")
    ads = ads[ads.field.notna() | ads.isco.notna()]
    return ads.assign(title=ads.title.fillna("").map(strip_markup).map(one_line), text=ads.text.map(strip_markup))


def labelled_ads(data: Path) -> pd.DataFrame:
    """The model-labelled ads, each with every defensible code. DATA's own `labels.csv` is the dev split."""
    tables = [pd.read_parquet(data / path).assign(file=name) for name, path in FILES.items()]
    tables.append(pd.read_csv(data / "occupations/titles_nl.csv").assign(file="titles_nl", source="titles-nl"))
    ads = pd.concat(tables)[["file", "id", "source", "title", "text"]].fillna("")
    dev = pd.read_csv(data / "occupations/labels.csv", dtype=str).assign(split="dev")
    labels = pd.concat([dev[dev.isco != "none"], pd.read_csv(LABELS, dtype=str)])
    return labels.merge(ads, on=["file", "id"], validate="one_to_one")


def unseen_ads(data: Path) -> pd.DataFrame:
    """Model-labelled ads of four sources that gave the reader no training ad, and shaped no list of titles."""
    public = pd.read_parquet(data / "public/ads.parquet")
    sources = {
        "adzuna-de": pd.concat(pd.read_csv(file, dtype=str) for file in sorted(data.glob("quarter/jobs_*.csv"))),
        "ggz-feed": pd.read_csv(data / "exports/ggz-feed.csv", dtype=str).rename(columns=str.lower),
        "jobspy": pd.read_csv(data / "exports/jobspy.csv", dtype=str).rename(index=str).reset_index(names="id"),
        "randstad-italy": public[public.source == "randstad-italy"],
    }
    names = {"job id": "id", "description": "text"}
    ads = pd.concat(ads.rename(columns=names).assign(source=source) for source, ads in sources.items())
    ads = ads[["source", "id", "title", "text"]].fillna("").drop_duplicates(["source", "id"])
    return pd.read_csv(LABELS.with_stem(f"{LABELS.stem}_unseen"), dtype=str).merge(ads, validate="one_to_one")


def as_ads(frame: pd.DataFrame) -> list[Ad]:
    rows = frame[["id", "title", "text", "language"]].astype(str).to_dict("records")
    return [read_ad(Row(1, "An ad", {str(name): cell for name, cell in row.items()}), row["language"]) for row in rows]


def as_examples(frame: pd.DataFrame) -> list[CodedAd]:
    return [CodedAd(ad, tuple(codes.split("|"))) for ad, codes in zip(as_ads(frame), frame.isco, strict=True)]


def training_table(data: Path, with_melo: bool) -> pd.DataFrame:
    """No test ad and no test title is in its `train` split. MELO's dev titles are for the coder that uses ESCO."""
    official = [real_ads(data, language, "dev", "train").dropna(subset="isco") for language in ("en", "fr")]
    coded = pd.read_parquet(data / "demands/occupations.parquet").query("split == 'dev'")
    coded = coded.assign(isco=coded.isco.map("|".join), esco="").query("isco != ''")
    official += [
        coded[coded.source != "jobbert"],
        coded[coded.source == "jobbert"].sample(JOBBERT_TITLES, random_state=1),
    ]
    if with_melo:
        titles = pd.read_parquet(data / "occupations/melo/queries.parquet").query("split == 'dev'")
        titles = titles.assign(esco=titles.gold.str[0], source="melo", id=[f"melo-{n}" for n in range(len(titles))])
        official.append(titles.assign(isco=titles.esco.map(_groups_of_occupations(data))).dropna(subset="isco"))
    table = pd.concat(official).assign(split="train", weight=lambda rows: rows.source.map(WEIGHTS))
    table["esco"] = table.esco.where(table.source == "melo")
    columns = ["id", "source", "split", "language", "title", "text", "isco", "esco", "weight"]
    return pd.concat([labelled_ads(data).assign(weight=1.0), table])[columns]


@dataclass(frozen=True)
class MeloSet:
    name: str
    titles: list[str]
    gold: list[str]
    """The URI of each title's concept."""
    catalogue: Catalogue
    """The built-in titles, with the set's own labels in ESCO's place."""


def melo_sets(data: Path, split: str, encoder: Encoder) -> Iterator[MeloSet]:
    """The coder gives occupations and never ISCO's groups, so those labels are left out, and their queries missed."""
    queries = pd.read_parquet(data / "occupations/melo/queries.parquet")
    corpus = pd.read_parquet(data / "occupations/melo/corpus.parquet")
    corpus = corpus[corpus.uri.str.startswith(ESCO_URI)]
    known = _groups_of_occupations(data)
    for name, rows in queries[queries.split == split].groupby("dataset"):
        language, labels = rows.language.iloc[0], corpus[corpus.dataset == name]
        # MELO gives no codes, so an occupation that is newer than the ESCO files gets its nearest built-in title's.
        newer = labels[~labels.uri.isin(known)].drop_duplicates("uri")
        nearest = built_in_lookup(language)([clean_label(label, language) for label in newer.label])
        groups = known | {uri: code for uri, (code, _) in zip(newer.uri, nearest, strict=True)}
        pairs = zip(labels.uri, labels.label, strict=True)
        taxonomy = [Label(form, groups[uri], uri) for uri, label in pairs for form in label_forms(label, language)]
        yield MeloSet(str(name), list(rows.title), [uri for [uri] in rows.gold], Catalogue(language, encoder, taxonomy))


def _groups_of_occupations(data: Path) -> dict[str, str]:
    esco = pd.read_csv(data / "occupations/esco/occupations_en.csv", dtype=str)
    return dict(zip(esco.conceptUri, esco.iscoGroup.str.zfill(4), strict=True))
