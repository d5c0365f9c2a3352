"""Time `joblingua classify` beside a transformers loop that only embeds the same ads with the same encoder.

Each side is a whole process, start-up included. Converting the encoder and indexing the titles, which happen once, are
not timed. Run it outside a project, so that `classify` takes the built-in occupation coder.
"""

import argparse
import subprocess
from pathlib import Path

import pandas
from stopwatch import JOBLINGUA, LOOP, Stopwatch, add_stopwatch_arguments

from joblingua.ml.encoder import open_encoder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ads", type=Path, help="a data set's ads.parquet: language, title, text, reference")
    parser.add_argument("--count", type=int, default=5000, help="the most real ads to take (default: 5000)")
    add_stopwatch_arguments(parser)
    args = parser.parse_args()
    watch = Stopwatch(args.work, args.gpu)
    ads = pandas.read_parquet(args.ads)
    ads = ads[ads.reference.isna()][["language", "title", "text"]].drop_duplicates()
    ads = ads.sample(min(args.count, len(ads)), random_state=1)
    table, first = args.work / f"ads-{len(ads)}.jsonl", args.work / "first.jsonl"
    ads.to_json(table, orient="records", lines=True)
    ads.drop_duplicates("language").to_json(first, orient="records", lines=True)
    subprocess.run([*JOBLINGUA, "classify", first], stdout=subprocess.DEVNULL, check=True)
    loop = watch.seconds("loop", *LOOP, "embed", open_encoder().name, table, args.work / "loop.jsonl")
    ours = watch.seconds("classify", *JOBLINGUA, "classify", table, "-o", args.work / "classify.jsonl")
    print(f"{len(ads)} ads\ntransformers, embedding alone: {loop:.1f} {watch.unit}")
    print(f"classify: {ours:.1f} {watch.unit}, {loop / ours:.2f} times as fast")


if __name__ == "__main__":
    main()
