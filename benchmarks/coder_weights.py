"""Fit the occupation coder's weights by maximum likelihood, and write them to `occupations/weights.toml`.

python benchmarks/coder_weights.py DATA

It reads the English and French dev ads, and the French training ads that have a code. It reads no test ad.
"""

import argparse
from pathlib import Path

import numpy as np
from coder_data import real_ads
from scipy.optimize import minimize
from scipy.special import log_softmax

from joblingua.occupations.cleaning import clean_title
from joblingua.occupations.coder import Coder
from joblingua.occupations.evidence import Evidence
from joblingua.occupations.isco import FOLDER, unit_groups
from joblingua.occupations.voting import Basis

PENALTY = 2e-4
FREE = ("labels",)
"""All other evidence can only speak for a class, so its weight is not let fall below 0."""

Sample = tuple[Evidence, np.ndarray]
"""The evidence, and the right column for each of its rows."""


def fit(samples: list[Sample]) -> dict[str, float]:
    """Each sample counts the same, whatever its size."""
    names = list(samples[0][0])
    stacks = [(np.stack([evidence[name] for name in names], -1).astype(np.float32), gold) for evidence, gold in samples]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = PENALTY * weights @ weights, 2 * PENALTY * weights
        for stack, gold in stacks:
            flat, rows = stack.reshape(-1, len(names)), np.arange(len(gold))
            logs = log_softmax((flat @ weights.astype(np.float32)).reshape(len(gold), -1), axis=1)
            errors = np.exp(logs)
            errors[rows, gold] -= 1
            total -= logs[rows, gold].mean(dtype=np.float64) / len(stacks)
            slope = slope + errors.reshape(-1) @ flat / len(gold) / len(stacks)
        return total, slope

    bounds = [(None if name in FREE else 0, None) for name in names]
    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6})
    return dict(zip(names, fitted.x.round(2).tolist(), strict=True))


def ad_samples(coder: Coder, data: Path, language: str) -> dict[str, Sample]:
    ads = real_ads(data, language, "dev", "train").dropna(subset="isco")
    catalogue, texts = coder.catalogue(language), list(ads.text)
    likeness = catalogue.likeness([clean_title(title, language) for title in ads.title])
    gold = np.searchsorted(unit_groups(), list(ads.isco))
    return {
        Basis.BOTH: (catalogue.on_titles(likeness, texts), gold),
        Basis.TITLE: (catalogue.on_titles(likeness), gold),
        Basis.TEXT: (catalogue.on_texts(texts), gold),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    tables = {}
    for name, taxonomy in (("built_in", None), ("esco", data / "occupations/esco")):
        coder = Coder(taxonomy=taxonomy)
        samples = [ad_samples(coder, data, language) for language in ("en", "fr")]
        tables |= {f"{name}.{basis}": fit([sample[basis] for sample in samples]) for basis in Basis}
    tables["esco.occupation"] = tables["esco.title"]
    lines = ["# Written by benchmarks/coder_weights.py. evidence.py and catalogue.py compute what each weight is for."]
    for name, weights in tables.items():
        lines += ["", f"[{name}]", *(f"{key} = {weight}" for key, weight in weights.items())]
    (FOLDER / "weights.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
