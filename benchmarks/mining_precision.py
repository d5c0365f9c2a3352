"""Mine the Dutch ads of a data set, and give the share of a seeded draw of lines that were read and found right.

    python benchmarks/mining_precision.py DATA_SET [--show]

A line is right if it is about the vacancy and its fields are what it says. results/mining_labels.csv holds the
verdicts; `--show` prints the draw for reading.
"""

import argparse
import csv
import json
import random
from collections import Counter
from pathlib import Path

from joblingua.files.reading import read_lines, read_rows
from joblingua.writer.training.mining import mine_lines

LABELS = Path(__file__).parents[1] / "results" / "mining_labels.csv"
SEED = 11
LINES = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_set", type=Path, help="the public data set's folder")
    parser.add_argument("--show", action="store_true", help="print the drawn lines instead")
    args = parser.parse_args()
    ads = read_rows(args.data_set / "ads.parquet", ("id", "language", "text", "split"))
    dutch = (ad.cells for ad in ads if ad["language"] == "nl")
    rows, tally = mine_lines(dutch, read_lines(args.data_set / "places.txt"))
    # Each line draws its own lot, so that a small change to the miner changes little of the draw.
    drawn = sorted(rows, key=lambda row: random.Random(f"{SEED}:{row['id']}").random())[:LINES]
    if args.show:
        for row in drawn:
            print(*(cell for column, cell in row.items() if cell and column != "language"), sep="|")
        return
    with LABELS.open(encoding="utf-8") as file:
        labels = {label["id"]: label["model_label"] for label in csv.DictReader(file)}
    verdicts = Counter(labels.get(row["id"], "unread") for row in drawn)
    sections = Counter(row["section"] for row in rows)
    print(json.dumps({"sentences": tally.as_dict(), "sections": sections, "draw": verdicts}, indent=2))


if __name__ == "__main__":
    main()
