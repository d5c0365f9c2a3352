"""Sample the slot model for each dev and test line, and for the book: models/writer/slots -> data/generated."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.files.writing import write_rows
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.writer.training.paper.lines import DEV, TEST, load_lines, save_lines

MODEL = Path("models/writer/slots")
SPLIT = Path("data/split/benefits")
PROBES = Path("data/split/places")
GENERATED = Path("data/generated/slot_model")
CANDIDATES = Path("data/generated/phrases")


def main() -> None:
    if is_skipped(MODEL):
        return skip("there is no slot model", GENERATED, CANDIDATES)
    from joblingua.writer.training.model.storage import load_model, model_details
    from joblingua.writer.training.slots.experiment import generate, sample_shapes

    model, top_k = load_model(MODEL), param("writer.top_k", int)
    with new_folder(GENERATED) as draft:
        save_lines(draft, generate(model, [*load_lines(SPLIT, DEV, TEST), *load_lines(PROBES)], top_k))
    per_phrase = scaled("writer.samples_per_phrase", int)
    candidates = sample_shapes(model, model_details(MODEL)["shapes"], per_phrase, top_k, param("seed", int))
    with new_folder(CANDIDATES) as draft:
        write_rows(draft / "phrases.jsonl", candidates, ("language", "shape", "phrase"))


if __name__ == "__main__":
    run_stage(main)
