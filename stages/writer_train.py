"""Fine-tune the paper's model: data/split/benefits + the extra lines in data/synthetic -> models/writer/paper."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.resuming import training_folder
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.writer.training.model.settings import TrainingSettings
from joblingua.writer.training.paper.lines import load_lines, read_places
from joblingua.writer.training.paper.prompts import PromptSettings

FINGERPRINT = Path("data/fingerprints/writer_train")
SPLIT = Path("data/split/benefits")
TRANSLATED = Path("data/synthetic/benefits_translated")
SYNTHETIC = Path("data/synthetic/benefits_numbers")
PLACES = Path("data/ingested/places/rows.parquet")
MODEL = Path("models/writer/paper")


def main() -> None:
    if is_skipped(SPLIT):
        return skip("there are no benefit lines", MODEL)
    from joblingua.writer.training.model.training import save_trained
    from joblingua.writer.training.paper.experiment import train_paper_model

    prompts = PromptSettings.model_validate({key: param(f"writer.{key}", str) for key in PromptSettings.model_fields})
    settings, top_k, seed = scaled("writer.paper", TrainingSettings), param("writer.top_k", int), param("seed", int)
    lines = [*load_lines(SPLIT), *load_lines(TRANSLATED), *load_lines(SYNTHETIC)]
    inputs = [Path(__file__), FINGERPRINT, SPLIT, TRANSLATED, SYNTHETIC, PLACES]
    with training_folder("writer-paper", [prompts, settings, top_k, seed], inputs) as folder:
        model, curve = train_paper_model(lines, read_places(PLACES), prompts, settings, top_k, seed, folder)
        with new_folder(MODEL) as draft:
            save_trained(model, curve, draft, base=settings.model, prompts=prompts.model_dump())


if __name__ == "__main__":
    run_stage(main)
