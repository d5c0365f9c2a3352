"""Print a random 100 of the pairs that `summarize --unique` merges, to be read.

python benchmarks/merged_pairs.py ADS [ADS ...]
"""

import re
import sys
from difflib import SequenceMatcher
from random import Random

from joblingua.files.reading import Row, read_rows
from joblingua.statistics.duplicates import Duplicates
from joblingua.text.markup import strip_markup


def differences(first: Row, later: Row) -> str:
    one, other = (re.findall(r"\w+", strip_markup(row["text"])) for row in (first, later))
    changes = []
    for kind, start, end, other_start, other_end in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        if kind != "equal":
            changes.append(f"[{' '.join(one[start:end])[:45]} > {' '.join(other[other_start:other_end])[:45]}]")
    return " ".join(changes)[:260] or "the same text"


def main() -> None:
    rows = [row for file in sys.argv[1:] for row in read_rows(file, ("id", "title", "place", "text"))]
    duplicates = Duplicates()
    for row in rows:
        duplicates.add(row["title"], row["place"], row["text"])
    firsts: dict[int, Row] = {}
    pairs = []
    for row, vacancy in zip(rows, duplicates.vacancies(), strict=True):
        if firsts.setdefault(vacancy, row) is not row:
            pairs.append((firsts[vacancy], row))
    print(f"{len(pairs)} of {len(rows)} ads are merged.")
    for number, (first, later) in enumerate(Random(1).sample(pairs, min(100, len(pairs))), 1):
        print(f"{number}. {first['title'][:50]} | {first['place']} | {differences(first, later)}")


if __name__ == "__main__":
    main()
