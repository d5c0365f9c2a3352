"""Truecase and filter the synthetic pairs: data/synthetic/<direction>_raw -> data/synthetic/<direction>."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.translator.corpora.ads import held_out_keys, read_ads
from joblingua.translator.corpora.pairs import read_pairs, write_pairs
from joblingua.translator.corpora.synthesis import truecased
from joblingua.translator.corpora.synthetic_filter import filter_synthetic
from joblingua.translator.engines.sockeye.truecasers import read_truecasers

CLEAN_ADS = Path("data/clean/ads")
TRUECASERS = Path("models/translator/truecasers")
RAW_BACK = Path("data/synthetic/back_raw")
RAW_FORWARD = Path("data/synthetic/forward_raw")
BACK = Path("data/synthetic/back")
FORWARD = Path("data/synthetic/forward")


def main() -> None:
    for raw, clean in ((RAW_BACK, BACK), (RAW_FORWARD, FORWARD)):
        if is_skipped(raw):
            skip(f"this variant has no {clean.name}-translations", clean)
            continue
        pairs = truecased(read_pairs(raw), read_truecasers(TRUECASERS))
        kept, tally = filter_synthetic(pairs, held_out_keys(read_ads(CLEAN_ADS)))
        with new_folder(clean) as draft:
            write_pairs(draft, kept)
            write_counts(draft, **{clean.name: tally})


if __name__ == "__main__":
    run_stage(main)
