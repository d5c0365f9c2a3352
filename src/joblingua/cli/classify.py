"""Give each job ad its occupation and its job field.

The built-in coder needs no training. A classifier, named or in a project, gives the field in its place. The exit status
is 1 if a row is refused.
"""

import argparse
from pathlib import Path
from typing import Any

from joblingua.cli.ad_rows import Ads, add_ad_arguments, write_ads
from joblingua.cli.output import Output
from joblingua.serving.classifying import COLUMNS as COLUMNS
from joblingua.serving.classifying import Classifier


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_ad_arguments(parser)
    coder = parser.add_argument_group("the built-in coder")
    coder.add_argument("--taxonomy", metavar="esco|DIR", help="use ESCO too: download it, or read its CSV files in DIR")
    coder.add_argument("--titles", type=Path, metavar="FILE", help="your own titles, which win: title, isco, language")
    coder.add_argument("--encoder", metavar="DIR_OR_NAME", help="a sentence encoder (default: multilingual MiniLM)")
    trained = parser.add_argument_group("a trained classifier")
    trained.add_argument("--classifier", type=Path, metavar="DIR", help="its folder (default: the project's, if any)")
    trained.add_argument("--occupations", action="store_true", help="add the coder's columns to its field")
    trained.add_argument(
        "--title-memory",
        action=argparse.BooleanOptionalAction,
        help="give a German classifier the German titles of a known occupation (default: as the model was exported)",
    )


def run(args: argparse.Namespace) -> int:
    classifier = Classifier.load(
        args.classifier,
        model=args.model,
        language=args.language,
        taxonomy=args.taxonomy,
        titles=args.titles,
        occupations=args.occupations,
        encoder=args.encoder,
        title_memory=args.title_memory,
    )

    def process(source: Any, **shared: Any) -> Ads:
        return classifier.file(source, shared["required"], shared["ray"], shared["journal"])

    return write_ads(args, Output.from_arguments(args, classifier.columns, [args.file, args.titles]), process)
