"""Write each vacancy's salary, hours, contract and location lines.

FILE has the vacancy columns. A row's lines depend on its fields and the seed alone. The exit status is 1 if a row is
refused.
"""

import argparse
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from joblingua.cli.input import add_input_arguments, source_from_arguments
from joblingua.cli.output import Output, Result, add_output_arguments
from joblingua.text.languages import LANGUAGES
from joblingua.writer.parsing import RowError
from joblingua.writer.vacancy import Section
from joblingua.writer.writing import Written, write_file

log = logging.getLogger(__name__)

COLUMNS = ("id", "language", *map(str, Section))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "a table of vacancies")
    parser.add_argument(
        "--model", type=Path, metavar="PHRASE_BOOK", help="a phrase book to use for the shapes that it covers"
    )
    parser.add_argument("--language", metavar="L", help=f"write every row in L ({', '.join(LANGUAGES)})")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another seed gives other wording (default 0)")
    add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    output = Output.from_arguments(args, COLUMNS, [args.file, args.model])
    source = source_from_arguments(args)
    outcomes = write_file(source, book=args.model, language=args.language, seed=args.seed, required=output.keep)
    counts: Counter[str] = Counter()
    output.write(_results(outcomes, counts))
    if counts["refused"] or args.output or not counts["written"]:
        log.info("%d written, %d refused.", counts["written"], counts["refused"])
    return 1 if counts["refused"] else 0


def _results(outcomes: Iterable[Written | RowError], counts: Counter[str]) -> Iterator[Result]:
    for outcome in outcomes:
        if isinstance(outcome, RowError):
            counts["refused"] += 1
            log.error("%s", outcome)
            continue
        counts["written"] += 1
        for warning in outcome.warnings:
            log.warning("%s: %s", outcome.row.place, warning.message)
        lines = {str(section): line for section, line in outcome.lines.items()}
        yield outcome.row, {"id": outcome.id, "language": outcome.language, **lines}
