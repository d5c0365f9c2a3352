"""Forward-translate the other ads: data/clean/ads + the teacher -> data/synthetic/forward_raw."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.stage import is_skipped, last_made, run_stage, skip, write_counts
from joblingua.translator.corpora.ads import read_ads
from joblingua.translator.corpora.pairs import StoredPairs, write_pairs
from joblingua.translator.corpora.synthesis import forward_translate
from joblingua.translator.engines.opening import open_export

CLEAN_ADS = Path("data/clean/ads")
DOMAIN = Path("data/clean/domain")
TEACHER = Path("models/translator/teacher")
BETTER_TEACHER = Path("models/translator/better_teacher")
RAW_FORWARD = Path("data/synthetic/forward_raw")


def main() -> None:
    if is_skipped(TEACHER) or param("translator.synthetic", str) != "back_forward":
        return skip("this variant does not forward-translate", RAW_FORWARD)
    engine = open_export(last_made(TEACHER, BETTER_TEACHER))
    most = scaled("translator.synthetic_segments", int)
    pairs, tally = forward_translate(read_ads(CLEAN_ADS), engine, StoredPairs(DOMAIN), most, param("seed", int))
    with new_folder(RAW_FORWARD) as draft:
        write_pairs(draft, pairs)
        write_counts(draft, segments=tally)


if __name__ == "__main__":
    run_stage(main)
