"""Pass the lines on if the training set needs them translated: data/split/benefits -> data/split/to_translate.

A stage of its own, so that `translated` and `synthetic` share one run of the translation models.
"""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.writer.training.paper.lines import load_lines, save_lines

SPLIT = Path("data/split/benefits")
SELECTED = Path("data/split/to_translate")


def main() -> None:
    if is_skipped(SPLIT):
        return skip("there are no benefit lines", SELECTED)
    if param("writer.training_set", str) == "original":
        return skip("writer.training_set is original", SELECTED)
    with new_folder(SELECTED) as draft:
        save_lines(draft, load_lines(SPLIT))


if __name__ == "__main__":
    run_stage(main)
