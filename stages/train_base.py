"""Train the multilingual base model: data/clean/generic + models/translator/bpe -> models/translator/base."""

from pathlib import Path
from random import Random

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.resuming import training_folder
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.translator.examples import training_examples, validation_examples
from joblingua.translator.pairs import read_pairs
from joblingua.translator.sockeye.options import Architecture, Training
from joblingua.translator.sockeye.training import VALIDATION_EXAMPLES, TrainingJob, train_sockeye

CODE = Path("data/fingerprints/train_base")
GENERIC = Path("data/clean/generic")
BPE = Path("models/translator/bpe")
BASE = Path("models/translator/base")


def main() -> None:
    if is_skipped(BPE):
        return skip("the data set has no parallel text", BASE)
    job = TrainingJob(
        scaled("translator.architecture", Architecture), scaled("translator.base", Training), BPE, param("seed", int)
    )
    examples = training_examples(read_pairs(GENERIC), job.training.from_german_share, Random(job.seed))
    validation = validation_examples(read_pairs(GENERIC, "dev"), VALIDATION_EXAMPLES)
    with (
        training_folder(
            "base", [job.architecture, job.training, job.seed], [Path(__file__), CODE, GENERIC, BPE]
        ) as work,
        new_folder(BASE) as draft,
    ):
        write_counts(draft, examples=train_sockeye(job, examples, validation, work, draft))


if __name__ == "__main__":
    run_stage(main)
