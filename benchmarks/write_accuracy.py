"""Input accuracy of `joblingua write` by section, judged by an oracle that shares no code with its guard.

A refused row counts as wrong in every section. Prints JSON, and each miss on standard error.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from write_oracle import SECTIONS, is_true, make_rows, save_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", type=Path, help="a file with one place name a line")
    parser.add_argument("--vacancies", type=int, default=5000)
    parser.add_argument("--model", type=Path, help="a phrase book (default: the bundled one)")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    places = [line.strip() for line in args.places.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    rows = make_rows(args.vacancies, places, random.Random(args.seed))
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "vacancies.csv")
        save_rows(table, rows)
        command = [sys.executable, "-m", "joblingua", "write", str(table), "--seed", str(args.seed)]
        command += ["--model", str(args.model)] if args.model else []
        process = subprocess.run(command, capture_output=True, check=False)
    if process.returncode > 1:
        sys.exit(process.stderr.decode())
    written = {record["id"]: record for record in map(json.loads, process.stdout.splitlines())}

    right: Counter[str] = Counter()
    for row in rows:
        for section in SECTIONS:
            line = written.get(row["id"], {}).get(section)
            if line and is_true(row, section, line):
                right[section] += 1
            else:
                print(f"{section}: {line!r} for {row}", file=sys.stderr)
    report = {
        "vacancies": len(rows),
        "refused": len(rows) - len(written),
        "places": len({row["place"] for row in rows} - {""}),
        "with_decimal_pay": sum("." in row["min_salary"] + row["max_salary"] for row in rows),
        "accuracy": {section: right[section] / len(rows) for section in SECTIONS},
    }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
