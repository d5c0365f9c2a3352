"""What `translate` and `classify` share: their arguments, and the way their rows go out."""

import argparse
import logging
from collections.abc import Callable, Iterable
from contextlib import nullcontext

from joblingua.cli.input import add_input_arguments, source_from_arguments
from joblingua.cli.output import Output, add_output_arguments
from joblingua.cli.row_progress import with_progress
from joblingua.files.journal import journal_beside
from joblingua.progress import FIRST_SECONDS
from joblingua.serving.batches import BATCH_ADS
from joblingua.serving.classifying import ClassifiedAd
from joblingua.serving.cluster import LOCAL
from joblingua.serving.job import to_record
from joblingua.translator.rows import COLUMNS, RefusedAd, TranslatedAd

log = logging.getLogger(__name__)

PROGRESS_SECONDS = FIRST_SECONDS

Ads = Iterable[TranslatedAd | ClassifiedAd | RefusedAd]


def add_ad_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "a table of ads: text, and optionally id, title, language; classify needs only a title")
    parser.add_argument(
        "--model", metavar="DIR_OR_NAME", help="a translation model (default: the project's, or else Opus-MT)"
    )
    parser.add_argument("--language", metavar="L", help="the language of every ad, whatever the column says")
    parser.add_argument(
        "--ray", nargs="?", const=LOCAL, metavar="ADDRESS", help="work on a Ray cluster (default: a local one)"
    )
    add_output_arguments(parser)


def write_ads(args: argparse.Namespace, output: Output, process: Callable[..., Ads]) -> int:
    """Call `process` with the shared arguments, write the rows that were done, and return the exit status."""
    source = source_from_arguments(args)
    with journal_beside(output.path) if output.path else nullcontext() as journal:
        options = {"model": args.model, "language": args.language, "ray": args.ray}
        ads = process(source, required=output.keep, journal=journal, **options)
        counts = output.write_outcomes(with_progress(ads, source, COLUMNS, BATCH_ADS, journal), to_record)
    log.info("%d done, %d of them with warnings. %d refused.", counts["done"], counts["warned"], counts["refused"])
    return 1 if counts["refused"] else 0
