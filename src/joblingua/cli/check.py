"""Check lines or whole ads against their vacancies' fields.

FILE has the vacancy columns, `text`, and optionally `section`. The exit status is 1 if a text has a problem or a row
is refused.
"""

import argparse
import logging

from joblingua.api.check import COLUMNS, as_record
from joblingua.cli.input import add_input_arguments, source_from_arguments
from joblingua.cli.output import Output, add_output_arguments
from joblingua.cli.row_progress import with_progress
from joblingua.vacancy.checks.table import check_file

log = logging.getLogger(__name__)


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
    source = source_from_arguments(args)
    verdicts = check_file(source, strict=args.strict, required=output.keep)
    counts = output.write_outcomes(with_progress(verdicts, source, ("text",)), as_record)
    ok = counts["done"] - counts["faulty"]
    log.info("%d ok, %d with problems, %d refused.", ok, counts["faulty"], counts["refused"])
    return 1 if counts["faulty"] or counts["refused"] else 0
