"""Give each job ad its field, translating it into German first where it is not.

The exit status is 1 if a row is refused.
"""

import argparse
from functools import partial
from pathlib import Path

from joblingua.api.classify import COLUMNS
from joblingua.cli.ad_rows import add_ad_arguments, write_ads
from joblingua.cli.output import Output
from joblingua.serving.classifying import classify_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_ad_arguments(parser)
    parser.add_argument("--classifier", type=Path, metavar="DIR", help="a classifier's folder (default: the project's)")


def run(args: argparse.Namespace) -> int:
    output = Output.from_arguments(args, COLUMNS, [args.file])
    return write_ads(args, output, partial(classify_file, classifier=args.classifier))
