"""Mine benefit lines from whole ads: data/ingested/ads + data/ingested/places -> data/mined."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.files.reading import Row
from joblingua.files.writing import write_rows
from joblingua.pipeline.ingested import stream_ingested
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.writer.training.paper.lines import MINED as PREFIX
from joblingua.writer.training.paper.lines import read_places, save_lines
from joblingua.writer.training.paper.reading import parse_lines

ADS = Path("data/ingested/ads")
PLACES = Path("data/ingested/places/rows.parquet")
MINED = Path("data/mined")


def main() -> None:
    if not param("writer.mine_ads", bool):
        return skip("writer.mine_ads is false", MINED)
    if is_skipped(ADS):
        return skip("the data set has no ads table", MINED)
    from joblingua.writer.training.mining import BENEFIT_COLUMNS, mine_lines

    rows, mining = mine_lines(stream_ingested(ADS), read_places(PLACES))
    lines, parsing = parse_lines((Row(number, row["id"], row) for number, row in enumerate(rows, 1)), PREFIX)
    with new_folder(MINED) as draft:
        write_rows(draft / "benefits.csv", rows, BENEFIT_COLUMNS)
        save_lines(draft, lines)
        write_counts(draft, mining=mining, parsing=parsing)


if __name__ == "__main__":
    run_stage(main)
