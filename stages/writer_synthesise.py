"""Copy the training lines with new numbers: the original and translated lines -> data/synthetic/benefits_numbers."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.writer.training.paper.cleaning import clean_lines, only_new
from joblingua.writer.training.paper.language import candidate_languages
from joblingua.writer.training.paper.lines import TRAIN, load_lines, save_lines
from joblingua.writer.training.paper.synthesis import synthesise

SPLIT = Path("data/split/benefits")
TRANSLATED = Path("data/synthetic/benefits_translated")
SYNTHETIC = Path("data/synthetic/benefits_numbers")


def main() -> None:
    if is_skipped(SPLIT):
        return skip("there are no benefit lines", SYNTHETIC)
    if param("writer.training_set", str) != "synthetic":
        return skip("writer.training_set is not synthetic", SYNTHETIC)
    known = [*load_lines(SPLIT), *load_lines(TRANSLATED)]
    train = [line for line in known if line.split == TRAIN]
    lines = synthesise(train, param("writer.synthetic_draw", str), param("seed", int))
    lines, cleaning = clean_lines(lines, candidate_languages(known))
    lines, deduplicating = only_new(lines, known)
    with new_folder(SYNTHETIC) as draft:
        save_lines(draft, lines)
        write_counts(draft, cleaning=cleaning, deduplicating=deduplicating)


if __name__ == "__main__":
    run_stage(main)
