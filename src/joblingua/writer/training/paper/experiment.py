"""The paper's model: it is given a section's features, and spells the values itself."""

from collections.abc import Sequence
from pathlib import Path

from joblingua.errors import InputError
from joblingua.writer.training.model.sampling import sample
from joblingua.writer.training.model.settings import TrainingSettings
from joblingua.writer.training.model.storage import TextModel
from joblingua.writer.training.model.training import Corpus, Epoch, fine_tune
from joblingua.writer.training.paper.accuracy import judge
from joblingua.writer.training.paper.lines import DEV, TRAIN, Line
from joblingua.writer.training.paper.prompts import PromptSettings, to_prompt


def train_paper_model(
    lines: Sequence[Line],
    places: Sequence[str],
    prompts: PromptSettings,
    settings: TrainingSettings,
    top_k: int,
    seed: int,
    folder: Path,
) -> tuple[TextModel, list[Epoch]]:
    """Train on the training `lines`, and choose the epoch by input accuracy on the dev ones.

    Of `places`, and of the other splits' places, only the characters are used.
    """
    covered = prompts.covered(lines)
    train = [line for line in covered if line.split == TRAIN]
    dev = settings.choosing([line for line in covered if line.split == DEV], seed)
    if not train or not dev:
        raise InputError(
            f"params.yaml: writer.section is {prompts.section!r}, but the data set has {len(train)} training and "
            f"{len(dev)} dev lines for it after cleaning. Add lines, or choose another section."
        )
    corpus = Corpus(
        prompts=[to_prompt(line.vacancy, prompts) for line in train],
        targets=[line.text for line in train],
        names=[line.vacancy.place for line in train if line.vacancy.place],
        alphabet="".join(sorted(set("".join([*places, *(line.vacancy.place or "" for line in covered)])))),
    )

    def input_accuracy(model: TextModel) -> float:
        return sum(judge(line).correct for line in generate(model, dev, prompts, top_k)) / len(dev)

    return fine_tune(corpus, input_accuracy, settings, seed, folder)


def generate(model: TextModel, lines: Sequence[Line], prompts: PromptSettings, top_k: int) -> list[Line]:
    """The model's own text for each line's fields, drawn by the line's seed."""
    texts = sample(model, [to_prompt(line.vacancy, prompts) for line in lines], [line.seed for line in lines], top_k)
    return [line.saying(text) for line, text in zip(lines, texts, strict=True)]
