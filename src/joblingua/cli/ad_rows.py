"""What `translate` and `classify` share: their arguments, and the way their rows go out."""

import argparse
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from joblingua.cli.output import Output, Result, add_output_arguments
from joblingua.serving.ads import ClassifiedAd
from joblingua.translator.ad_files import BATCH_ADS, RefusedAd, TranslatedAd

log = logging.getLogger(__name__)


def add_ad_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a table of ads: text, and optionally id, title, language"
    )
    parser.add_argument(
        "--model", type=Path, metavar="DIR", help="an exported translation model (default: the project's)"
    )
    parser.add_argument("--language", metavar="L", help="the language of every ad, whatever the column says")
    add_output_arguments(parser)


def write_ads(output: Output, ads: Iterable[TranslatedAd | ClassifiedAd | RefusedAd]) -> int:
    """Write the rows that were done, name the others on standard error, and return the exit status."""
    counts: Counter[str] = Counter()

    def results() -> Iterator[Result]:
        for ad in ads:
            if counts and counts.total() % BATCH_ADS == 0:
                log.info("%d ads so far.", counts.total())
            if isinstance(ad, RefusedAd):
                counts["refused"] += 1
                log.error("%s", ad)
            else:
                counts["done"] += 1
                yield ad.row, vars(ad) | {"warnings": [asdict(warning) for warning in ad.warnings]}

    output.write(results())
    log.info("%d done, %d refused.", counts["done"], counts["refused"])
    return 1 if counts["refused"] else 0
