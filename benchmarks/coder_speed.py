"""CPU seconds and peak memory of the whole `classify` command, with its indexes cached, and of two other ways.

    python benchmarks/coder_speed.py DATA [--ads 10000 100000] [--taxonomy DIR] [--script 300] [--german DIR 20]

The ads are DATA's real ones that have a title, in five languages, repeated as often as it takes. The coder keeps no
result from one batch to the next, so a repeat costs as much as the first time. The other ways are slow: each runs on
one ad and on the given number, and its time for 10,000 is scaled from the two. `--script` needs
sentence-transformers. `--german` is a German classifier's folder, which gets English ads through t5-small.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from processes import cost_of

SCALED_TO = 10_000
CLASSIFY = (sys.executable, "-m", "joblingua", "classify")
# In a process of its own, since a child's peak memory starts at its parent's.
EXPORT = """
import sys, pandas
ads = pandas.read_parquet(sys.argv[1]).query("source != 'esco'").dropna(subset="title").sample(frac=1, random_state=1)
ads[["title", "text", "language"]].to_json(sys.argv[2], orient="records", lines=True)
"""


def some_ads(every: Path, count: int, language: str = "") -> Path:
    lines = every.read_text(encoding="utf-8").splitlines(keepends=True)
    file = every.with_name(f"{count}{language}.jsonl")
    with file.open("w", encoding="utf-8") as ads:
        ads.writelines(islice(cycle(line for line in lines if language in ("", json.loads(line)["language"])), count))
    return file


def scaled(before: list[str], after: list[str], files: tuple[Path, Path], measured: int) -> float:
    one, several = (cost_of(*before, file, *after).seconds for file in files)
    return one + (several - one) * (SCALED_TO - 1) / (measured - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ads", type=int, nargs="+", default=[10_000])
    parser.add_argument("--taxonomy")
    parser.add_argument("--script", type=int)
    parser.add_argument("--german", nargs=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        every = Path(folder) / "every.jsonl"
        subprocess.run([sys.executable, "-c", EXPORT, args.data / "public/ads.parquet", every], check=True)
        options = ["-o", f"{folder}/out.jsonl", *(["--taxonomy", args.taxonomy] if args.taxonomy else [])]
        for count in args.ads:
            cost = cost_of(*CLASSIFY, some_ads(every, count), *options)
            print(f"classify, {count:,} ads: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB", flush=True)
        if args.script:
            script = [sys.executable, str(Path(__file__).with_name("sentence_transformers_script.py"))]
            for part, count in (("ad", args.script), ("title", 5 * args.script)):
                seconds = scaled(script, [part], (some_ads(every, 1), some_ads(every, count)), count)
                print(f"sentence-transformers on each {part}, scaled from {count}: {seconds:.0f} s", flush=True)
        if args.german:
            count = int(args.german[1])
            route = ["--classifier", args.german[0], "--model", "google-t5/t5-small"]
            seconds = scaled([*CLASSIFY], route, (some_ads(every, 1, "en"), some_ads(every, count, "en")), count)
            print(f"through t5-small, scaled from {count}: {seconds:.0f} s")


if __name__ == "__main__":
    main()
