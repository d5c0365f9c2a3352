"""Fine-tune the slot model: data/split/benefits -> models/writer/slots."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.resuming import training_folder
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.writer.training.model.settings import TrainingSettings
from joblingua.writer.training.paper.lines import DEV, TRAIN, load_lines
from joblingua.writer.training.slots.examples import training_phrases

FINGERPRINT = Path("data/fingerprints/writer_train_slots")
SPLIT = Path("data/split/benefits")
MODEL = Path("models/writer/slots")


def main() -> None:
    if is_skipped(SPLIT):
        return skip("there are no benefit lines", MODEL)
    from joblingua.writer.training.model.training import save_trained
    from joblingua.writer.training.slots.experiment import train_slot_model

    settings, top_k, seed = scaled("writer.slots", TrainingSettings), param("writer.top_k", int), param("seed", int)
    phrases, tally = training_phrases(load_lines(SPLIT, TRAIN))
    with training_folder("writer-slots", [settings, top_k, seed], [Path(__file__), FINGERPRINT, SPLIT]) as folder:
        model, curve = train_slot_model(phrases, load_lines(SPLIT, DEV), settings, top_k, seed, folder)
        with new_folder(MODEL) as draft:
            shapes = {f"{language} {shape}": len(found) for (language, shape), found in sorted(phrases.items())}
            save_trained(model, curve, draft, base=settings.model, shapes=shapes)
            write_counts(draft, phrases=tally)


if __name__ == "__main__":
    run_stage(main)
