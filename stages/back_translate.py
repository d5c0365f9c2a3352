"""Back-translate German ads: data/clean/ads + the teacher -> data/synthetic/back_raw."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.stage import is_skipped, last_made, run_stage, skip, write_counts
from joblingua.translator.corpora.ads import read_ads
from joblingua.translator.corpora.pairs import StoredPairs, write_pairs
from joblingua.translator.corpora.synthesis import back_translate
from joblingua.translator.engines.opening import open_export

CLEAN_ADS = Path("data/clean/ads")
DOMAIN = Path("data/clean/domain")
TEACHER = Path("models/translator/teacher")
BETTER_TEACHER = Path("models/translator/better_teacher")
RAW_BACK = Path("data/synthetic/back_raw")


def main() -> None:
    if is_skipped(TEACHER):
        return skip("this variant does not back-translate", RAW_BACK)
    engine = open_export(last_made(TEACHER, BETTER_TEACHER))
    most = scaled("translator.synthetic_segments", int)
    pairs, tally = back_translate(read_ads(CLEAN_ADS), engine, StoredPairs(DOMAIN), most, param("seed", int))
    with new_folder(RAW_BACK) as draft:
        write_pairs(draft, pairs)
        write_counts(draft, segments=tally)


if __name__ == "__main__":
    run_stage(main)
