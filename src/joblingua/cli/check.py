"""Check lines or whole ads against their vacancies' fields.

FILE has the vacancy columns, `text`, and optionally `section`. The exit status is 1 if a text has a problem or a row
is refused.
"""

import argparse
import logging
from collections import Counter
from collections.abc import Iterable, Iterator

from joblingua.cli.input import add_input_arguments, source_from_arguments
from joblingua.cli.output import Output, Result, add_output_arguments
from joblingua.writer.checks.table import Verdict, check_file
from joblingua.writer.parsing import RowError

log = logging.getLogger(__name__)

COLUMNS = ("id", "ok", "problems")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "a table of vacancies and their texts")
    parser.add_argument(
        "--strict",
        action="store_true",
        help="also require what readers take for granted, such as that a salary of 3000 is a month's",
    )
    add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    output = Output.from_arguments(args, COLUMNS, [args.file])
    counts: Counter[str] = Counter()
    output.write(_results(check_file(source_from_arguments(args), strict=args.strict, required=output.keep), counts))
    log.info("%d ok, %d with problems, %d refused.", counts["ok"], counts["faulty"], counts["refused"])
    return 1 if counts["faulty"] or counts["refused"] else 0


def _results(verdicts: Iterable[Verdict | RowError], counts: Counter[str]) -> Iterator[Result]:
    for verdict in verdicts:
        if isinstance(verdict, RowError):
            counts["refused"] += 1
            log.error("%s", verdict)
            continue
        counts["ok" if verdict.ok else "faulty"] += 1
        problems = [problem.as_dict() for problem in verdict.problems]
        yield verdict.row, {"id": verdict.id, "ok": verdict.ok, "problems": problems}
