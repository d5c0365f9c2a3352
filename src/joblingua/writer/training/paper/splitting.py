"""The 60/20/20 split (section 3.5), each dev and test line's seed (Appendix D), and probes with unseen places."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle

from joblingua.errors import InputError
from joblingua.tally import Tally
from joblingua.vacancy.fields import Section, Vacancy
from joblingua.writer.training.paper.cleaning import only_new
from joblingua.writer.training.paper.lines import DEV, MINED, TEST, TRAIN, Line, wording_key

SHARES = {TRAIN: 0.6, DEV: 0.2, TEST: 0.2}
MAX_SEED = 9999


def split_lines(lines: Sequence[Line], seed: int) -> list[Line]:
    """Split each section and language by `SHARES`. Identical lines stay together, and row order does not matter."""
    groups: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        groups[wording_key(line.text)].append(line)
    sizes: dict[tuple[Section, str], dict[str, int]] = defaultdict(lambda: dict.fromkeys(SHARES, 0))
    splits = {}
    for key in sorted(groups, key=lambda key: random.Random(f"{seed} split {key}").random()):
        size = sizes[min((line.section, line.language) for line in groups[key])]
        splits[key] = min(SHARES, key=lambda split: size[split] / SHARES[split])
        size[splits[key]] += len(groups[key])
    if set(splits.values()) != set(SHARES):
        raise InputError(
            f"Only {len(groups)} distinct benefit lines are left after cleaning: too few to split into train, dev and "
            "test. data/clean/benefits/counts.json says why the others were dropped."
        )
    return [_assign(line, splits[wording_key(line.text)], seed) for line in lines]


def split_with_mined(lines: Sequence[Line], seed: int) -> tuple[list[Line], Tally]:
    """Mined lines only join training, so that dev and test stay as they are without them. Alone, they are split."""
    own = [line for line in lines if not line.id.startswith(MINED)]
    split = split_lines(own, seed) if own else []
    mined, tally = only_new((line for line in lines if line.id.startswith(MINED)), split)
    return [*split, *mined] if own else split_lines(mined, seed), tally


def place_probes(places: Iterable[str], lines: Sequence[Line], count: int, seed: int) -> list[Line]:
    """Up to `count` location vacancies for dev and as many for test, in places that no training line names."""
    training = [line for line in lines if line.split == TRAIN]
    languages = sorted({line.language for line in lines if line.section == Section.LOCATION and line.split == DEV})
    seen = f" {' '.join(wording_key(line.text) for line in training)} "
    unseen = sorted({place for place in places if place and f" {wording_key(place)} " not in seen})
    chosen = random.Random(f"{seed} places").sample(unseen, min(2 * count, len(unseen)))
    slots = cycle([(language, split) for language in languages for split in (DEV, TEST)])
    return [
        _assign(Line(f"place-{number}", Section.LOCATION, Vacancy(language=language, place=place), ""), split, seed)
        for number, (place, (language, split)) in enumerate(zip(chosen, slots, strict=False), 1)
    ]


def _assign(line: Line, split: str, seed: int) -> Line:
    own_seed = 0 if split == TRAIN else random.Random(f"{seed} sample {line.id}").randint(1, MAX_SEED)
    return replace(line, split=split, seed=own_seed)
