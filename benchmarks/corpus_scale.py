"""Time and peak memory of the corpus stages, on the project's generic corpus and on ten times as much.

Run it in a project, after `dvc repro clean_ads`. Each copy of a sentence starts with another word, so that none is
dropped as a duplicate. The vocabulary therefore hardly grows, as it would in a real corpus of that size.
"""

import argparse
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from processes import Cost, cost_of, growth

from joblingua.files.writing import write_rows
from joblingua.pipeline.ingested import stream_ingested
from joblingua.pipeline.params import PARAMS, param

STAGES = ("ingest", "clean_corpora", "learn_bpe")
CLEAN_ADS = Path("data/clean/ads")
WORDS = ("Alfa", "Bravo", "Delta", "Echo", "Golf", "Hotel", "India", "Kilo", "Lima", "Oscar")


def write_corpus(file: Path, copies: int) -> None:
    languages = ["de", *param("translator.languages", list[str])]
    rows = (
        row | {code: f"{word} {row[code]}" for code in languages if row.get(code)}
        for word in WORDS[:copies]
        for row in stream_ingested(Path("data/ingested/generic"))
    )
    write_rows(file, rows, [*languages, "split"])


def stage_costs(copies: int) -> list[Cost]:
    with tempfile.TemporaryDirectory() as name:
        project = Path(name)
        shutil.copy(PARAMS, project)
        shutil.copytree(CLEAN_ADS, project / CLEAN_ADS)
        dataset = project / "data/raw" / param("dataset", str)
        dataset.mkdir(parents=True)
        # A data set needs ads, though the corpus stages read only the cleaned ones.
        ad = {"id": "1", "language": "de", "text": "Wir suchen einen Koch."}
        write_rows(dataset / "ads.csv", [ad], list(ad))
        with ProcessPoolExecutor(1) as apart:
            apart.submit(write_corpus, dataset / "generic.parquet", copies).result()
        return [cost_of(sys.executable, Path(f"stages/{stage}.py").resolve(), folder=project) for stage in STAGES]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for stage, small, large in zip(STAGES, stage_costs(1), stage_costs(len(WORDS)), strict=True):
        print(f"{stage}: {growth(small, large)}")


if __name__ == "__main__":
    main()
