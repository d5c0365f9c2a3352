"""Write each vacancy's salary, hours, contract and location lines.

FILE has the vacancy columns. A row's lines depend on its fields and the seed alone. The exit status is 1 if a row is
refused.
"""

import argparse
import logging
from pathlib import Path

from joblingua.api.write import COLUMNS, PARTIAL_COLUMNS, as_record
from joblingua.cli.input import add_input_arguments, source_from_arguments
from joblingua.cli.output import Output, add_output_arguments
from joblingua.cli.row_progress import with_progress
from joblingua.languages import LANGUAGES
from joblingua.vacancy.cells.spreading import INPUT_COLUMNS
from joblingua.writer.writing import write_file

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "a table of vacancies")
    parser.add_argument(
        "--model",
        type=Path,
        metavar="PHRASE_BOOK",
        help="a phrase book, or a release's folder, to use for the shapes that it covers",
    )
    parser.add_argument("--language", metavar="L", help=f"write every row in L ({', '.join(LANGUAGES)})")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another seed gives other wording (default 0)")
    parser.add_argument(
        "--partial", action="store_true", help="write the usable sections of a row, and name the others in left_out"
    )
    add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    output = Output.from_arguments(args, PARTIAL_COLUMNS if args.partial else COLUMNS, [args.file, args.model])
    source = source_from_arguments(args)
    outcomes = write_file(
        source, book=args.model, language=args.language, seed=args.seed, required=output.keep, partial=args.partial
    )
    counts = output.write_outcomes(with_progress(outcomes, source, INPUT_COLUMNS), as_record)
    if counts["refused"] or args.output or not counts["done"]:
        log.info("%d written, %d refused.", counts["done"], counts["refused"])
    return 1 if counts["refused"] else 0
