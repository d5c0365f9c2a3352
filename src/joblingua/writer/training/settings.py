"""The writer's two blocks of params.yaml, whole. Each stage reads only its own keys of them."""

from pydantic import NonNegativeInt, PositiveInt, field_validator

from joblingua.settings import Settings
from joblingua.writer.training.model.settings import TrainingSettings
from joblingua.writer.training.paper.prompts import PromptSettings
from joblingua.writer.training.paper.synthesis import Draw
from joblingua.writer.training.paper.translating import TrainingSet, TranslationModels
from joblingua.writer.training.paper.words import paper_languages


class WriterSettings(PromptSettings):
    """`writer:`"""

    training_set: TrainingSet
    synthetic_draw: Draw
    mine_ads: bool
    top_k: PositiveInt
    min_phrases: PositiveInt


class WriterScale(Settings):
    """`scales.<scale>.writer:`"""

    paper: TrainingSettings
    slots: TrainingSettings
    translation_models: TranslationModels
    unseen_places: NonNegativeInt
    samples_per_phrase: PositiveInt

    @field_validator("translation_models")
    @classmethod
    def _between_known_languages(cls, models: TranslationModels) -> TranslationModels:
        for direction in models:
            if len(set(direction.split("_")) & set(paper_languages())) != 2:
                raise ValueError(f"{direction} is no direction between two of {', '.join(paper_languages())}")
        return models


def needed_models(writer: WriterSettings, scale: WriterScale) -> dict[str, str]:
    """The pretrained models that this variant loads, by their param's key below `scales.<scale>.writer`."""
    models = {"paper.model": scale.paper.model, "slots.model": scale.slots.model}
    if writer.training_set != "original":
        models |= {f"translation_models.{key}": name for key, name in scale.translation_models.items() if name}
    return models
