"""Translate job ads into German.

German ads pass through. The exit status is 1 if a row is refused.
"""

import argparse
from functools import partial
from pathlib import Path

from joblingua.api.translate import COLUMNS
from joblingua.cli.ad_rows import add_ad_arguments, write_ads
from joblingua.cli.output import Output
from joblingua.serving.translating import translate_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_ad_arguments(parser)
    parser.add_argument("--glossary", type=Path, metavar="FILE", help="terms to enforce: a column for each language")
    parser.add_argument("--beam", type=int, metavar="N", help="the beam size (default: the model's)")
    either = argparse.BooleanOptionalAction
    parser.add_argument(
        "--int8", action=either, help="decode in int8 (default: unless an export's dev text showed harm)"
    )
    parser.add_argument("--swiss-spelling", action=either, help="write ss for ß (default: as the model was exported)")
    parser.add_argument("--verify", action="store_true", help="compare each sentence's meaning with its translation's")


def run(args: argparse.Namespace) -> int:
    output = Output.from_arguments(args, COLUMNS, [args.file, args.glossary])
    options = {"glossary": args.glossary, "beam": args.beam, "int8": args.int8, "swiss_spelling": args.swiss_spelling}
    return write_ads(args, output, partial(translate_file, verify=args.verify, **options))
