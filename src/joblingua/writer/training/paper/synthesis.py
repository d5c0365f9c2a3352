"""The synthetic training set of section 3.4: three copies of each line that has numbers, with new ones."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from joblingua.vacancy.fields import Period, Vacancy
from joblingua.writer.training.paper.features import fill_template, numbers_of, to_template, with_numbers
from joblingua.writer.training.paper.lines import Line

Draw = Literal["uniform", "observed"]
COPIES = 3
CENT = Decimal("0.01")


def synthesise(lines: Sequence[Line], draw: str, seed: int) -> list[Line]:
    """`uniform` draws evenly between the least and the greatest value of a unit, as the paper does. `observed` takes
    the numbers of another line with the same features, so round amounts and usual gaps stay as common as they were.
    """
    values: dict[str, list[Decimal]] = defaultdict(list)
    donors: dict[str, list[dict[str, Decimal]]] = defaultdict(list)
    for line in lines:
        donors[_features(line.vacancy)].append(numbers_of(line.vacancy))
        for name, value in numbers_of(line.vacancy).items():
            values[_unit(name, line.vacancy)].append(value)
    limits = {unit: (min(observed), max(observed)) for unit, observed in values.items()}
    copies = []
    for line in lines:
        generator = random.Random(f"{seed} synthetic {line.id}")
        for copy in range(1, COPIES + 1) if numbers_of(line.vacancy) else ():
            if draw == "observed":
                numbers = generator.choice(donors[_features(line.vacancy)])
            else:
                numbers = _uniform(line.vacancy, limits, generator)
            vacancy = with_numbers(line.vacancy, numbers)
            text = fill_template(to_template(line), vacancy)
            copies.append(replace(line, id=f"{line.id}-copy{copy}", vacancy=vacancy, text=text))
    return copies


def _unit(name: str, vacancy: Vacancy) -> str:
    """`MINHOUR` and `FIXHOUR` share a range of values; hourly and monthly pay do not."""
    return f"{name[3:]} {vacancy.currency} {vacancy.salary_period}"


def _features(vacancy: Vacancy) -> str:
    return " ".join(name[:3] + _unit(name, vacancy) for name in numbers_of(vacancy))


def _uniform(
    vacancy: Vacancy, limits: dict[str, tuple[Decimal, Decimal]], generator: random.Random
) -> dict[str, Decimal]:
    numbers = numbers_of(vacancy)
    step = CENT if vacancy.salary_period == Period.HOUR else Decimal(1)
    for unit in sorted({_unit(name, vacancy) for name in numbers}):
        names = [name for name in numbers if _unit(name, vacancy) == unit]  # The minimum comes first.
        least, most = limits[unit]
        steps = range(math.ceil(least / step), math.floor(most / step) + 1)
        if len(steps) >= len(names):
            drawn = sorted(generator.sample(steps, len(names)))
            numbers |= {name: count * step for name, count in zip(names, drawn, strict=True)}
    return numbers
