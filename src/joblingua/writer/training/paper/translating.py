"""The translated training set of section 3.4: each training line in the data set's other languages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Annotated, Literal

from pydantic import Field

from joblingua.tally import Tally
from joblingua.writer.training.paper.lines import Line

TrainingSet = Literal["original", "translated", "synthetic"]
Direction = Annotated[str, Field(pattern=r"^[a-z]{2}_[a-z]{2}$")]
TranslationModels = dict[Direction, Annotated[str, Field(min_length=1)] | None]
Translate = Callable[[str, Sequence[str], str, str], list[str]]
"""(model, texts, source language, target language) -> translations."""


def translate_lines(
    lines: Sequence[Line], models: Mapping[str, str | None], translate: Translate
) -> tuple[list[Line], Tally]:
    """Raw translations, between the lines' languages and in any further direction that has a model.

    The lines of a direction with no model are counted under that reason.
    """
    languages = sorted({line.language for line in lines})
    directions = {"_".join(pair) for pair in permutations(languages, 2)} | {key for key in models if models[key]}
    translated, tally = [], Tally()
    for direction in sorted(directions):
        source, target = direction.split("_")
        originals = [line for line in lines if line.language == source]
        model = models.get(direction)
        if model is None:
            tally.drop(f"no model for {direction}", len(originals))
        elif originals:
            texts = translate(model, [line.text for line in originals], source, target)
            for line, text in zip(originals, texts, strict=True):
                vacancy = replace(line.vacancy, language=target)
                translated.append(replace(line, id=f"{line.id}-{target}", vacancy=vacancy, text=text))
            tally.keep(len(originals))
    return translated, tally
