"""Train the slot model, and sample from it."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from joblingua.errors import InputError
from joblingua.vacancy.checks.text import check_text
from joblingua.writer.shapes import SHAPES, Shape, shape_of
from joblingua.writer.slots import fill
from joblingua.writer.training.model.sampling import sample
from joblingua.writer.training.model.settings import TrainingSettings
from joblingua.writer.training.model.storage import TextModel
from joblingua.writer.training.model.training import Corpus, Epoch, fine_tune
from joblingua.writer.training.paper.lines import Line
from joblingua.writer.training.slots.examples import Phrases, balanced, shape_prompt


def train_slot_model(
    phrases: Phrases, dev: Sequence[Line], settings: TrainingSettings, top_k: int, seed: int, folder: Path
) -> tuple[TextModel, list[Epoch]]:
    """The epoch is chosen by the share of dev lines that the checker finds true."""
    if not phrases:
        raise InputError("No training line passes the checker. `joblingua check` on the benefits table says why.")
    prompts, targets = zip(*balanced(phrases), strict=True)
    chosen = settings.choosing(dev, seed)

    def accuracy(model: TextModel) -> float:
        lines = generate(model, chosen, top_k)
        return sum(not check_text(line.vacancy, line.text, line.section) for line in lines) / len(lines)

    return fine_tune(Corpus(prompts, targets), accuracy, settings, seed, folder)


def generate(model: TextModel, lines: Sequence[Line], top_k: int) -> list[Line]:
    """One phrase for each line's shape, drawn by the line's seed, and filled with its values. Nothing is vetted."""
    prompts = [shape_prompt(line.language, _shape(line)) for line in lines]
    phrases = sample(model, prompts, [line.seed for line in lines], top_k)
    return [line.saying(fill(phrase, line.vacancy)) for line, phrase in zip(lines, phrases, strict=True)]


def sample_shapes(
    model: TextModel, known: Mapping[str, int], per_phrase: int, top_k: int, seed: int
) -> list[dict[str, str]]:
    """Candidates for a book. `known` counts the training phrases under names such as `nl salary range month`."""
    wanted = [name.split(" ", 1) for name, count in sorted(known.items()) for _ in range(count * per_phrase)]
    generator = random.Random(f"{seed} book")
    prompts = [shape_prompt(language, SHAPES[shape]) for language, shape in wanted]
    phrases = sample(model, prompts, [generator.getrandbits(32) for _ in wanted], top_k, exact=False)
    return [
        {"language": language, "shape": shape, "phrase": phrase}
        for (language, shape), phrase in zip(wanted, phrases, strict=True)
    ]


def _shape(line: Line) -> Shape:
    shape = shape_of(line.vacancy, line.section)
    assert shape is not None, "Cleaning drops a line whose section has no fields."
    return shape
