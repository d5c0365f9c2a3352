"""The model's input: a prefix that names the language, then the features in format A, B or C (section 3.3)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from joblingua.settings import Settings
from joblingua.vacancy.fields import Vacancy
from joblingua.writer.training.paper.features import categories_of, spelt_values
from joblingua.writer.training.paper.lines import Line
from joblingua.writer.training.paper.words import words_of

FORMATS = {"A": "<{name}> {value}", "B": "{name} = {value}", "C": "<{name}> {value} </{name}>"}


class PromptSettings(Settings):
    input_format: Literal["A", "B", "C"]
    prompt_language: Literal["english", "target"]
    """`target` translates the prefix and the categories' values, as section 4.2 does."""
    section: Literal["all", "salary", "hours", "contract", "location"]
    """The section that the model is for."""

    def covered(self, lines: Iterable[Line]) -> list[Line]:
        return [line for line in lines if self.section in ("all", line.section)]


def to_prompt(vacancy: Vacancy, settings: PromptSettings) -> str:
    """The prompt for a vacancy that holds one section's fields."""
    own = words_of(vacancy.language or "en")
    in_english = settings.prompt_language == "english"
    words = words_of("en")["values"] if in_english else own["values"]
    # Numbers have a decimal point in every prompt, so the model has to learn each language's mark.
    features = spelt_values(replace(vacancy, language="en"))
    features |= {name: words.get(value, value) for name, value in categories_of(vacancy).items()}
    pattern = FORMATS[settings.input_format]
    inputs = " ".join(pattern.format(name=name, value=value) for name, value in features.items())
    return f"{own['english_prefix' if in_english else 'prefix']}: {inputs}"
