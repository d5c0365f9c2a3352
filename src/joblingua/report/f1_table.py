"""Print the translator's records as a Markdown table, rebuilt from their items."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest
from joblingua.pipeline.stage import run_stage
from joblingua.report.record import FORMAT, KIND
from joblingua.scoring.items import MODEL, read_items, score_items


def f1_table(records: Sequence[Path]) -> str:
    """A row for each baseline and each record: dev F1, then each test set's F1, their mean, BLEU and chrF."""
    baselines, variants = {}, {}
    for record in records:
        manifest = read_manifest(record, KIND, FORMAT)
        if manifest["track"] != "translator":
            raise InputError(f"{record} is a record of the {manifest['track']}, not of the translator.")
        scores = score_items(read_items(record))
        for system, test in scores.get("test", {}).items():
            dev = scores.get("dev", {}).get(system, {}).get("all", {})
            if system == MODEL:
                variants[record.name] = (dev, test, manifest["metrics"].get("generic_perplexity"))
            else:
                baselines[system] = (dev, test, None)
    sets = sorted({name for _, test, _ in variants.values() for name in test} - {"all"})
    lines = [["", "Dev F1", *sets, "Mean", "BLEU", "chrF", "Generic perplexity"], ["---"] * (len(sets) + 6)]
    for name, (dev, test, perplexity) in (baselines | variants).items():
        f1 = [test.get(test_set, {}).get("weighted_f1") for test_set in sets]
        if any(score is not None for score in f1):
            mean = None if None in f1 else test["all"]["mean_f1"]
            shares = [_cell(score, 3) for score in (dev.get("weighted_f1"), *f1, mean)]
            others = [_cell(score, 1) for score in (test["all"].get("bleu"), test["all"].get("chrf"), perplexity)]
            lines.append([name, *shares, *others])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cell(score: Any, digits: int) -> str:
    return "" if score is None else f"{score:.{digits}f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m joblingua.report.f1_table", description=__doc__)
    parser.add_argument("records", nargs="+", type=Path)
    print(f1_table(parser.parse_args().records))


if __name__ == "__main__":
    run_stage(main)
