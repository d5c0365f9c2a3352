"""How one model is fine-tuned. Apart from the training code, so that params are validated without torch."""

import random
from collections.abc import Sequence
from typing import Annotated, TypeVar

from pydantic import Field, PositiveFloat, PositiveInt

from joblingua.settings import Settings

CURVE = "training.json"

T = TypeVar("T")


class VocabularySettings(Settings):
    cut: bool
    """Drop the pretrained pieces that the training text does not use."""
    new_word_count: PositiveInt | None
    """A word that the training text holds this often becomes one piece. None adds no words."""


class TrainingSettings(Settings):
    model: Annotated[str, Field(min_length=1)]
    vocabulary: VocabularySettings
    epochs: PositiveInt
    epoch_lines: PositiveInt | None
    """The lines in an epoch, whatever the training set's size, which gives every variant the same number of updates.
    None is one pass over the training set."""
    dev_lines: PositiveInt | None
    """How many dev lines choose the epoch. None is all."""
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    """Relative to each weight matrix's root mean square, as in Shazeer and Stern (2018)."""
    linear_decay: bool
    dropout: Annotated[float, Field(ge=0, lt=1)]

    def choosing(self, dev: Sequence[T], seed: int) -> list[T]:
        """The dev lines that choose the epoch."""
        return random.Random(f"{seed} dev").sample(dev, min(self.dev_lines or len(dev), len(dev)))
