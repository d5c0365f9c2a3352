"""Find where whole ads contradict their vacancies' fields.

FILE has the vacancy columns, `text`, and optionally `title`. What an ad leaves unsaid is no problem, unless --require
names it. The exit status is 1 if an ad has a problem or a row is refused.
"""

import argparse
import logging
from collections import Counter
from typing import Any

from joblingua.api.check import COLUMNS, as_record
from joblingua.cli.input import add_input_arguments, source_from_arguments
from joblingua.cli.output import Output, add_output_arguments
from joblingua.cli.row_progress import with_progress
from joblingua.vacancy.ads.table import AD_COLUMNS
from joblingua.vacancy.audits.table import audit_file
from joblingua.vacancy.audits.text import REQUIRABLE
from joblingua.vacancy.checks.table import Verdict

log = logging.getLogger(__name__)

_PLAIN_COLUMNS = ("field", "expected", "found", "quote")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "a table of vacancies and their ads")
    parser.add_argument(
        "--require",
        action="append",
        default=[],
        choices=REQUIRABLE,
        metavar="FIELD",
        help=f"also report each ad that does not state FIELD ({', '.join(REQUIRABLE)}); may be repeated",
    )
    add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    is_workbook = args.output is not None and args.output.suffix.lower() == ".xlsx"
    output = Output.from_arguments(args, ("id", "ok", *_PLAIN_COLUMNS) if is_workbook else COLUMNS, [args.file])
    by_field: Counter[str] = Counter()

    def counted_record(verdict: Verdict) -> dict[str, Any]:
        by_field.update({problem.field for problem in verdict.problems})
        record = as_record(verdict)
        return record | _plain_cells(record["problems"]) if is_workbook else record

    source = source_from_arguments(args)
    verdicts = audit_file(source, require=args.require, required=output.keep)
    counts = output.write_outcomes(with_progress(verdicts, source, AD_COLUMNS), counted_record)
    ok = counts["done"] - counts["faulty"]
    log.info("%d ok, %d with problems, %d refused.", ok, counts["faulty"], counts["refused"])
    if by_field:
        ranked = sorted(by_field.items(), key=lambda item: (-item[1], item[0]))
        log.info("By field: %s.", ", ".join(f"{field} {count}" for field, count in ranked))
    return 1 if counts["faulty"] or counts["refused"] else 0


def _plain_cells(problems: list[dict[str, str | None]]) -> dict[str, str | None]:
    """An ad keeps one row, so each cell has a line for each of its problems."""
    return {name: "\n".join(problem[name] or "" for problem in problems) or None for name in _PLAIN_COLUMNS}
