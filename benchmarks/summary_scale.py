"""Time and memory of `joblingua summarize` on 100,000 and on a million classified ads with pay.

python benchmarks/summary_scale.py
"""

import csv
import sys
import tempfile
from pathlib import Path
from random import Random

from processes import cost_of, growth


def write_ads(file: Path, count: int) -> None:
    rng = Random(0)
    with file.open("w", encoding="utf-8", newline="") as output:
        writer = csv.writer(output)
        writer.writerow(["id", "field", "isco", "date", "min_salary", "max_salary", "salary_period", "currency"])
        for number in range(count):
            low = rng.randrange(1800, 5000, 10)
            pay = [low, low + 500, "month", "EUR"] if rng.random() < 0.5 else [""] * 4
            date = f"2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
            writer.writerow([f"ad-{number}", f"field {rng.randrange(11)}", rng.randrange(1111, 9629), date, *pay])


def main() -> None:
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (100_000, 1_000_000):
            write_ads(Path(folder, "ads.csv"), count)
            arguments = ["summarize", "ads.csv", "--by", "month", "--by", "field", "-o", "report.html"]
            costs.append(cost_of(sys.executable, "-m", "joblingua", *arguments, folder=Path(folder)))
    print(growth(*costs))


if __name__ == "__main__":
    main()
