"""Copy small example files into a folder, to try the commands with."""

import argparse
from pathlib import Path

from joblingua.examples import copy_examples


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR", help="(default: this folder)")


def run(args: argparse.Namespace) -> int:
    for copy in copy_examples(args.folder):
        print(copy)
    return 0
