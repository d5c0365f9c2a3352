"""Read pay, hours, contract and place from whole ads.

FILE has `text`, and optionally `id`, `title` and `language`. The output has the vacancy columns, so that `write` and
`summarize` can read it. The exit status is 1 if a row is refused.
"""

import argparse
import logging

from joblingua.api.extract import COLUMNS, as_record
from joblingua.cli.input import add_input_arguments, source_from_arguments
from joblingua.cli.output import Output, add_output_arguments
from joblingua.cli.row_progress import with_progress
from joblingua.vacancy.ads.table import AD_COLUMNS
from joblingua.vacancy.extraction import extract_file

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "a table of ads")
    add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    output = Output.from_arguments(args, COLUMNS, [args.file])
    source = source_from_arguments(args)
    outcomes = extract_file(source, required=output.keep)
    counts = output.write_outcomes(with_progress(outcomes, source, AD_COLUMNS), as_record)
    log.info("%d read, %d refused.", counts["done"], counts["refused"])
    return 1 if counts["refused"] else 0
