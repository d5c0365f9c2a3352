"""How many of the real rows that state a section get a line for it from `write`.

Each path is an export, a folder of exports, or a Parquet file of ads with `raw_*` columns and a `split`. Whether a row
states a section is judged by the patterns below, which share nothing with the reader of cells. Estimated pay does not
count. Prints a table. `--misses` lists the cells that got no line, and `--sample N` lines beside their cells.
"""

import argparse
import logging
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import pyarrow.parquet

from joblingua.errors import InputError
from joblingua.files.source import Source
from joblingua.writer.writing import Written, write_file

CELLS = {
    "salary": ("salary", "min_salary", "max_salary", "salary_period", "currency", "pay_basis"),
    "hours": ("hours", "min_hours", "max_hours", "workload", "min_workload", "max_workload", "schedule", "job_type"),
    "contract": ("contract", "contract_duration", "job_type"),
    "location": ("place", "remote", "hybrid"),
}
SCHEDULE = r"(full|part).{0,4}time|(voll|teil)zeit|temps p"
CONTRACT = (
    r"perm|temp(?!s)|intern|freel|contractor|apprent|apprend|working student|student/in|lehre|befristet|cd[di]|durée"
    r"|intérim|libéral|saison|\b(mis|sai|lib)\b|vast|tijdelijk|stage|detach|agency|season|oproep|on_call"
)


def stated(cells: Mapping[str, str]) -> set[str]:
    def has(pattern: str, *columns: str) -> bool:
        return any(re.search(pattern, cells.get(column, ""), re.IGNORECASE) for column in columns)

    found = {
        "salary": has("[1-9]", *CELLS["salary"][:3]) and not has("true|1", "salary_estimated"),
        "hours": has("[1-9]", *CELLS["hours"][:6]) or has(SCHEDULE, "hours", "schedule", "job_type", "contract"),
        "contract": has(CONTRACT, "contract", "job_type"),
        "location": has(r"\w", "place") or has("true", "remote", "hybrid"),
    }
    return {section for section, is_stated in found.items() if is_stated}


def raw_rows(path: Path, split: str) -> Iterator[dict[str, object]]:
    """The Swiss feeds' `raw_hours` is a percentage, and Glassdoor's pay may be its own estimate."""
    for ad in pyarrow.parquet.read_table(path, filters=[("split", "=", split)]).to_pylist():
        yield {
            "language": ad["language"],
            "salary": ad["raw_salary"],
            "salary_estimated": ad["source"].startswith("glassdoor"),
            "workload" if ad["source"] == "swiss-employers" else "hours": ad["raw_hours"],
            "job_type": ad["raw_contract"],
            "place": ad["raw_place"],
        }


def sources(paths: list[Path], split: str) -> Iterator[tuple[str, Source]]:
    for path in (file for given in paths for file in (sorted(given.iterdir()) if given.is_dir() else [given])):
        if path.suffix == ".parquet":
            yield f"{path.name} ({split})", Source(Path(), label=path.name, rows=list(raw_rows(path, split)))
        else:
            yield path.name, Source(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--split", default="test")
    parser.add_argument("--partial", action="store_true")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--sample", type=int, default=0, metavar="N", help="of lines whose cells differ, by turns")
    args = parser.parse_args()
    logging.disable(logging.WARNING)

    written: dict[tuple[str, str], dict[str, str]] = {}
    print("| File | Rows | Refused |", " | ".join(CELLS), "|")
    for name, source in sources(args.paths, args.split):
        counts: Counter[str] = Counter()
        try:
            outcomes = list(write_file(source, partial=args.partial))
        except InputError as error:
            print(f"| {name} | not read: {str(error).splitlines()[0][:60]} |")
            continue
        for outcome in outcomes:
            lines = {str(name): line for name, line in outcome.lines.items()} if isinstance(outcome, Written) else {}
            counts["refused"] += not isinstance(outcome, Written)
            for section, columns in CELLS.items():
                cells = " ¦ ".join(f"{column}={outcome.row[column]!r}" for column in columns if outcome.row[column])
                if section in lines:
                    written.setdefault((name, section), {})[cells] = lines[section]
                if section in stated(outcome.row.cells):
                    counts.update({section: 1, f"written {section}": section in lines})
                    if args.misses and section not in lines:
                        print(f"  missed {section}: {cells}")
        shares = (f"{counts[f'written {section}']} of {counts[section]}" for section in CELLS)
        print(f"| {name} | {len(outcomes)} | {counts['refused']} |", " | ".join(shares), "|")

    generator = random.Random(0)
    groups = [generator.sample(sorted(found.items()), len(found)) for found in written.values()]
    by_turns = sorted((turn, pair) for group in groups for turn, pair in enumerate(group))
    for _, (cells, line) in by_turns[: args.sample]:
        print(f"{cells} => {line}")


if __name__ == "__main__":
    main()
