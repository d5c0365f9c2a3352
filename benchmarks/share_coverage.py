"""How often `summarize --checked` covers the true share, and how wide its intervals are beside the sample's alone.

    python benchmarks/share_coverage.py [CLASSIFIED]

CLASSIFIED is a table with `language`, the classifier's `field` and the `true_field`. Without it, classifiers are
simulated. Each draw takes new ads from the population, and checks the first of them.
"""

import sys
from collections import Counter
from random import Random
from statistics import fmean

from scipy.stats import binomtest

from joblingua.files.reading import read_rows
from joblingua.statistics.shares import Checked, corrected_shares

DRAWS, ADS = 500, 5000
SHARES = (25, 18, 14, 11, 9, 7, 6, 4, 3, 2, 1)


def simulated(accuracy: float) -> list[Checked]:
    """Eleven fields of unequal size, and a classifier whose mistakes favour two of them."""
    rng, fields = Random(0), [str(number) for number in range(len(SHARES))]
    population = []
    for true in rng.choices(fields, SHARES, k=100_000):
        others = [field for field in [*fields, *["1", "6"] * 4] if field != true]
        population.append(Checked(true if rng.random() < accuracy else rng.choice(others), true))
    return population


def measure(name: str, population: list[Checked], checked: int) -> None:
    rng = Random(1)
    truth = {field: count / len(population) for field, count in Counter(ad.true for ad in population).items()}
    alone = [binomtest(hits, checked).proportion_ci(method="wilson") for hits in range(checked + 1)]
    covered: dict[str, list[bool]] = {field: [] for field in truth}
    plain, widths, widths_alone = [], [], []
    for _ in range(DRAWS):
        ads = rng.choices(population, k=ADS)
        counts, hits = Counter(dict.fromkeys(truth, 0)), Counter(ad.true for ad in ads[:checked])
        counts.update(ad.predicted for ad in ads)
        shares = corrected_shares(counts, ads[:checked])
        for field, share in truth.items():
            counted = counts[field] / ADS
            covered[field].append(shares[field].low <= share <= shares[field].high)
            plain.append(abs(counted - share) <= 1.96 * (counted * (1 - counted) / ADS) ** 0.5)
            widths.append(shares[field].high - shares[field].low)
            widths_alone.append(alone[hits[field]].high - alone[hits[field]].low)
    by_field = [fmean(draws) for draws in covered.values()]
    width = fmean(widths) / fmean(widths_alone)
    print(f"| {name} | {checked} | {fmean(by_field):.1%} | {min(by_field):.1%} | {width:.2f} | {fmean(plain):.0%} |")


def main() -> None:
    populations: dict[str, list[Checked]] = {}
    if len(sys.argv) > 1:
        for row in read_rows(sys.argv[1], ("language", "field", "true_field")):
            populations.setdefault(row["language"], []).append(Checked(row["field"], row["true_field"]))
    else:
        populations = {f"{accuracy:.0%} right": simulated(accuracy) for accuracy in (0.5, 0.7, 0.9)}
    print("| Ads | Checked | Covered | Worst field | Width against the sample's | Covered, uncorrected |")
    for name, population in populations.items():
        for checked in (100, 300):
            measure(name, population, checked)


if __name__ == "__main__":
    main()
