"""The occupation coder's accuracy on real ads and on MELO. An ad without a code counts as wrong.

python benchmarks/coder_accuracy.py DATA [--split dev] [--parts ads melo]
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from coder_data import as_ads, melo_sets, real_ads

from joblingua.occupations.coder import Coder
from joblingua.scoring.labels import calibration_error, label_scores

WANTED_ACCURACY = 0.9


def coverage(confidences: pd.Series, right: pd.Series) -> float:
    """The greatest share of the ads, taken from the surest down, of which 90% are right."""
    in_order = right.to_numpy()[np.argsort(-confidences.to_numpy(), kind="stable")]
    enough = np.flatnonzero(in_order.cumsum() >= WANTED_ACCURACY * np.arange(1, len(in_order) + 1))
    return (enough[-1] + 1) / len(in_order) if len(enough) else 0


def scores(coder: Coder, ads: pd.DataFrame) -> dict[str, float]:
    found = pd.DataFrame(map(vars, coder(as_ads(ads))), index=ads.index)
    found = found.fillna({"field": "none", "isco": "none", "confidence": 0, "isco_confidence": 0})
    fields, codes = found[ads.field.notna()], found[ads.isco.notna()]
    right_field, right_code = fields.field == ads.field.dropna(), codes.isco == ads.isco.dropna()
    result = {
        "ads": len(fields),
        "no code": (found.isco == "none").mean(),
        "field F1": label_scores(list(ads.field.dropna()), list(fields.field))["weighted_f1"],
        "field ECE": calibration_error(list(fields.confidence), list(right_field)),
        "field at 90%": coverage(fields.confidence, right_field),
    }
    for least in (0.8, 0.9):
        result[f"share >= {least}"] = (fields.confidence >= least).mean()
        result[f"right >= {least}"] = right_field[fields.confidence >= least].mean()
    if len(codes):
        among = [
            code in [c["isco"] for c in five] for code, five in zip(ads.isco.dropna(), codes.candidates, strict=True)
        ]
        result |= {
            "ISCO first": right_code.mean(),
            "ISCO in five": np.mean(among),
            "ISCO ECE": calibration_error(list(codes.isco_confidence), list(right_code)),
            "ISCO at 90%": coverage(codes.isco_confidence, right_code),
        }
    return result


def on_ads(data: Path, split: str) -> pd.DataFrame:
    rows = {}
    for name, taxonomy in (("built in", None), ("ESCO", data / "occupations/esco")):
        coder = Coder(taxonomy=taxonomy)
        for language in ("en", "fr", "de"):
            ads = real_ads(data, language, split)
            if len(ads):  # German has no dev ads.
                rows[name, language, "whole ad"] = scores(coder, ads)
            if language != "de" and not taxonomy:
                rows[name, language, "title alone"] = scores(coder, ads.assign(text=""))
                rows[name, language, "text alone"] = scores(coder, ads.assign(title=""))
    return pd.DataFrame.from_dict(rows, orient="index")


def on_melo(data: Path, split: str) -> pd.Series:
    """The share of titles whose first candidate has the right URI."""
    hits, coder = {}, Coder()
    for melo in melo_sets(data, split):
        coder.catalogue = {melo.catalogue.language: melo.catalogue}.__getitem__
        codings = coder([(title, "", melo.catalogue.language) for title in melo.titles])
        hits[melo.name] = np.mean(
            [c.candidates[0].get("uri") == uri for c, uri in zip(codings, melo.gold, strict=True)]
        )
    return pd.Series(hits | {"mean": np.mean(list(hits.values()))})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--parts", nargs="+", choices=("ads", "melo"), default=("ads", "melo"))
    args = parser.parse_args()
    if "ads" in args.parts:
        print(on_ads(args.data, args.split).round(3).to_string(), flush=True)
    if "melo" in args.parts:
        print(on_melo(args.data, args.split).round(3).to_string())


if __name__ == "__main__":
    main()
