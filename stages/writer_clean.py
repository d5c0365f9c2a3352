"""Clean the benefit lines (Appendix C): data/ingested/benefits + data/mined -> data/clean/benefits."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.ingested import ingested_rows
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.writer.training.paper.cleaning import clean_lines
from joblingua.writer.training.paper.language import candidate_languages
from joblingua.writer.training.paper.lines import load_lines, save_lines
from joblingua.writer.training.paper.reading import parse_lines

BENEFITS = Path("data/ingested/benefits")
MINED = Path("data/mined")
CLEAN = Path("data/clean/benefits")


def main() -> None:
    if is_skipped(BENEFITS) and is_skipped(MINED):
        return skip("the data set has no benefits table, and no lines were mined from ads (writer.mine_ads)", CLEAN)
    own, parsing = parse_lines(ingested_rows(BENEFITS))
    mined = load_lines(MINED)
    own, cleaning = clean_lines(own, candidate_languages(own))
    mined, cleaning_mined = clean_lines(mined, candidate_languages([*own, *mined]))
    with new_folder(CLEAN) as draft:
        save_lines(draft, [*own, *mined])
        write_counts(draft, parsing=parsing, cleaning=cleaning, cleaning_mined=cleaning_mined)


if __name__ == "__main__":
    run_stage(main)
