"""Translate job ads into German.

German ads pass through. The exit status is 1 if a row is refused.
"""

import argparse
from pathlib import Path

from joblingua.cli.ad_rows import add_ad_arguments, write_ads
from joblingua.cli.output import Output
from joblingua.serving.ads import translate_file

COLUMNS = ("id", "language", "title", "text", "warnings")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_ad_arguments(parser)
    parser.add_argument("--glossary", type=Path, metavar="FILE", help="terms to enforce: a column for each language")
    parser.add_argument("--beam", type=int, metavar="N", help="the beam size (default: the model's)")


def run(args: argparse.Namespace) -> int:
    output = Output.from_arguments(args, COLUMNS, [args.file, args.glossary])
    ads = translate_file(
        args.file,
        model=args.model,
        glossary=args.glossary,
        beam=args.beam,
        language=args.language,
        required=output.keep,
    )
    return write_ads(output, ads)
