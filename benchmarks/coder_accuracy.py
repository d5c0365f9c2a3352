"""The occupation coder's accuracy on real ads and on MELO. An ad without a code counts as wrong.

    python benchmarks/coder_accuracy.py DATA [--split dev] [--parts labelled unseen official melo team] [--taxonomy DIR]

`labelled` are the model-labelled ads, where any defensible code counts, and `unseen` those of sources that nothing was
fitted on. `official` are the English and French ads with their source's one code and field. `team` adapts the coder to
300 French ads that it was not fitted on.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from coder_data import as_ads, as_examples, labelled_ads, melo_sets, real_ads, unseen_ads

from joblingua.ads.ad import Ad
from joblingua.occupations.coder import Coder
from joblingua.occupations.model import Sources
from joblingua.occupations.scoring import score
from joblingua.occupations.training import fit
from joblingua.scoring.labels import label_scores

CHECKED_ADS = 300


def on_labelled(data: Path, split: str, coder: Coder) -> pd.DataFrame:
    ads = labelled_ads(data).query("split == @split").reset_index(drop=True)
    return _by_part(ads, coder)


def on_unseen(data: Path, split: str, coder: Coder) -> pd.DataFrame:
    return _by_part(unseen_ads(data), coder)


def _by_part(ads: pd.DataFrame, coder: Coder) -> pd.DataFrame:
    examples = as_examples(ads)
    codings = coder([example.ad for example in examples])
    parts = {"all": ads.index, "with a title": ads.index[ads.title != ""]}
    parts |= {str(name): rows for column in ("language", "source") for name, rows in ads.groupby(column).groups.items()}
    return pd.DataFrame(
        {name: score([codings[row] for row in rows], [examples[row] for row in rows]) for name, rows in parts.items()}
    ).T


def on_official(data: Path, split: str, coder: Coder) -> pd.DataFrame:
    rows = {}
    for language in ("en", "fr"):
        ads = real_ads(data, language, split)
        codings = pd.Series(coder(as_ads(ads)), index=ads.index)
        coded, fields = ads.dropna(subset="isco"), ads.field.dropna()
        f1 = label_scores(list(fields), [coding.field or "none" for coding in codings[fields.index]])["weighted_f1"]
        rows[language] = {"field_f1": f1} | score(list(codings[coded.index]), as_examples(coded))
    return pd.DataFrame(rows).T


def on_melo(data: Path, split: str, coder: Coder) -> pd.DataFrame:
    """The share of titles whose first candidate has the right URI."""
    hits, coder = {}, Coder(Sources(coder.sources.encoder))
    for melo in melo_sets(data, split, coder.encoder):
        coder.catalogue = {melo.catalogue.language: melo.catalogue}.__getitem__
        codings = coder([Ad("", title, "", melo.catalogue.language) for title in melo.titles])
        first = [coding.candidates[0].get("uri") for coding in codings]
        hits[melo.name] = np.mean(np.array(first) == melo.gold)
    return pd.DataFrame([hits | {"mean": np.mean(list(hits.values()))}])


def for_a_team(data: Path, split: str, coder: Coder) -> pd.DataFrame:
    """The French ads of that split stand for a team's own: 300 are its checked ads, and the others are scored."""
    ads = real_ads(data, "fr", split).dropna(subset="isco").sample(frac=1, random_state=1)
    checked, others = as_examples(ads[:CHECKED_ADS]), as_examples(ads[CHECKED_ADS:])
    coders = {"built in": coder, "adapted": Coder(model=fit(checked, coder))}
    return pd.DataFrame({name: score(one([ad.ad for ad in others]), others) for name, one in coders.items()}).T


def main() -> None:
    parts = {"labelled": on_labelled, "unseen": on_unseen, "official": on_official, "melo": on_melo, "team": for_a_team}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--taxonomy")
    args = parser.parse_args()
    coder = Coder(Sources(taxonomy=args.taxonomy))
    for part in args.parts:
        print(f"\n{part}\n{parts[part](args.data, args.split, coder).round(3).to_string()}", flush=True)


if __name__ == "__main__":
    main()
