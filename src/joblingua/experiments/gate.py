"""Compare the workspace's headline metrics with a commit's, and print a Markdown table.

The exit status is 1 if a metric fell by more than its tolerance in tolerances.yaml, or disappeared.
"""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from joblingua.errors import InputError
from joblingua.pipeline.programs import ask_git
from joblingua.pipeline.stage import run_stage
from joblingua.pipeline.versioned import read_settings

TOLERANCES = Path("tolerances.yaml")

Tolerance = Annotated[float, Field(ge=0, allow_inf_nan=False, strict=True)]


class Verdict(StrEnum):
    HELD = "held"
    FELL = "**fell**"
    GONE = "**gone**"
    NEW = "new"
    ABSENT = "in neither"


@dataclass(frozen=True)
class Comparison:
    """Of a metric for which higher is better."""

    metric: str
    before: float | None
    after: float | None
    tolerance: float

    @property
    def verdict(self) -> Verdict:
        if self.before is None:
            return Verdict.ABSENT if self.after is None else Verdict.NEW
        if self.after is None:
            return Verdict.GONE
        # Rounded, because 0.8 - 0.7 is a little more than 0.1.
        return Verdict.FELL if round(self.before - self.after, 9) > self.tolerance else Verdict.HELD

    @property
    def fails(self) -> bool:
        return self.verdict in (Verdict.FELL, Verdict.GONE)


def compare_metrics(revision: str = "HEAD") -> list[Comparison]:
    """Each metric of tolerances.yaml, at a git revision and in the working folder.

    Raises an `InputError` if the revision has none of them: a gate with nothing to compare must not pass.
    """
    tolerances = read_tolerances()
    commit = ask_git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if not commit:
        raise InputError(f"{revision} is no commit of a git repository here. Check its spelling, or fetch it.")
    comparisons = []
    for file, metrics in tolerances.items():
        before, after = committed_metrics(file, commit), _workspace_metrics(Path(file))
        comparisons += [Comparison(name, before.get(name), after.get(name), limit) for name, limit in metrics.items()]
    if all(comparison.before is None for comparison in comparisons):
        raise InputError(f"{revision} has none of the metrics in {TOLERANCES}. Run `dvc repro`, and commit metrics/.")
    return comparisons


def read_tolerances() -> dict[str, dict[str, float]]:
    """By metrics file, then by key."""
    return read_settings(TOLERANCES, dict[str, dict[str, Tolerance]])


def committed_metrics(file: str, revision: str) -> dict[str, float]:
    """The top-level numbers of a metrics file. None, if the revision lacks the file."""
    text = ask_git("show", f"{revision}:./{file}")
    return {} if text is None else _numbers(text, f"{file} at {revision}")


def as_markdown(comparisons: Sequence[Comparison]) -> str:
    rows = ["| Metric | Before | After | May fall by | Gate |", "|---|--:|--:|--:|---|"]
    for one in comparisons:
        before, after = ("-" if value is None else f"{value:.4f}" for value in (one.before, one.after))
        rows.append(f"| `{one.metric}` | {before} | {after} | {one.tolerance:g} | {one.verdict} |")
    return "\n".join(rows)


def _workspace_metrics(file: Path) -> dict[str, float]:
    try:
        return _numbers(file.read_bytes(), str(file))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error


def _numbers(text: str | bytes, place: str) -> dict[str, float]:
    try:
        content: dict[str, Any] = dict(json.loads(text))
    except (ValueError, TypeError) as error:
        raise InputError(f"{place} is no JSON object. `dvc repro` writes it anew.") from error
    return {key: value for key, value in content.items() if type(value) in (int, float) and math.isfinite(value)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m joblingua.experiments.gate", description=__doc__)
    parser.add_argument("revision", nargs="?", default="HEAD", help="the git revision to compare with (default: HEAD)")
    comparisons = compare_metrics(parser.parse_args().revision)
    print(as_markdown(comparisons), flush=True)
    if failed := [comparison.metric for comparison in comparisons if comparison.fails]:
        sys.exit(f"error: {', '.join(failed)} fell by more than {TOLERANCES} allows, or disappeared.")


if __name__ == "__main__":
    run_stage(main)
