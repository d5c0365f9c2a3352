"""Sample the paper's model for each dev and test line: models/writer/paper + data/split -> data/generated/model."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.writer.training.paper.lines import DEV, TEST, load_lines, save_lines
from joblingua.writer.training.paper.prompts import PromptSettings

MODEL = Path("models/writer/paper")
SPLIT = Path("data/split/benefits")
PROBES = Path("data/split/places")
GENERATED = Path("data/generated/model")


def main() -> None:
    if is_skipped(MODEL):
        return skip("there is no model", GENERATED)
    from joblingua.writer.training.model.storage import load_model, model_details
    from joblingua.writer.training.paper.experiment import generate

    prompts = PromptSettings.model_validate(model_details(MODEL)["prompts"])
    lines = prompts.covered([*load_lines(SPLIT, DEV, TEST), *load_lines(PROBES)])
    with new_folder(GENERATED) as draft:
        save_lines(draft, generate(load_model(MODEL), lines, prompts, param("writer.top_k", int)))


if __name__ == "__main__":
    run_stage(main)
