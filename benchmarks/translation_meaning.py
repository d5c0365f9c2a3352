"""How well `--verify` tells invented translations from sound ones.

    python benchmarks/translation_meaning.py benchmarks/translation_meaning.tsv

The table's sentences are model-written, half of them to tempt a small model into hotel reviews. `german` is what
t5-small made of them. The labels are model-labelled: `sound` says what the source does, however clumsily; `flawed` has
a wrong word; `invented` says something else. Choose the threshold on dev, and report on test.
"""

import argparse
import csv
from pathlib import Path

from joblingua.ml.encoder import open_encoder
from joblingua.translator.guards.meaning import LEAST_SIMILARITY, Verifier

LABELS = ("invented", "flawed", "sound")
THRESHOLDS = (0.55, 0.6, 0.65, 0.7, 0.75, 0.8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pairs", type=Path, help="a TSV file with split, label, source and german")
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="dev tries several thresholds")
    args = parser.parse_args()
    with args.pairs.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["split"] == args.split]
    similarities = Verifier(open_encoder()).similarities([(row["source"], row["german"]) for row in rows])

    print(f"| Flagged below | {' | '.join(LABELS)} |\n|---|---|---|---|")
    for threshold in THRESHOLDS if args.split == "dev" else (LEAST_SIMILARITY,):
        cells = []
        for label in LABELS:
            flags = [value < threshold for row, value in zip(rows, similarities, strict=True) if row["label"] == label]
            cells.append(f"{sum(flags)} of {len(flags)}")
        print(f"| {threshold} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
