"""Fit a zone model to partly labelled ads, and score it."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from joblingua.ads.zones.features import N_HASHED, N_LAYOUT, Features, line_features
from joblingua.ads.zones.labelling import ANY_ZONE, LabelledAd
from joblingua.ads.zones.layout import BULLET, Shape, lay_out
from joblingua.ads.zones.model import ZONES, ZoneModel
from joblingua.ads.zones.passages import Zone
from joblingua.errors import InputError

BATCH_SIZE = 16
LEARNING_RATE = 0.08
DROPOUT = 0.3
"""The share of n-grams that each step does not see."""
HEADINGS_DROPPED = 0.7
"""The higher it is, the more often one term, such as `Excel`, overrules the heading of its list."""
BULLETS_DROPPED = 0.3
NEIGHBOURS_DROPPED = 0.7
"""The share of ads whose lines are judged one by one, so that the words learn what the order would give away."""


@dataclass(frozen=True)
class ZoneScore:
    counts: Counter[tuple[Zone, Zone]]
    """The lines of each labelled zone and predicted zone."""

    @property
    def lines(self) -> int:
        return self.counts.total()

    @property
    def right(self) -> int:
        return sum(self.counts[zone, zone] for zone in Zone)

    @property
    def accuracy(self) -> float | None:
        return self.right / self.lines if self.lines else None


def score(model: ZoneModel, ads: Iterable[LabelledAd]) -> ZoneScore:
    """Count the lines that have one labelled zone. Pass `ad.without_headings()` to score the model's own reading."""
    counts: Counter[tuple[Zone, Zone]] = Counter()
    for ad in ads:
        if ad.lines:
            predicted = model.predict(ad.lines)
            counts.update(
                (min(zones), zone) for zones, zone in zip(ad.zones, predicted, strict=True) if len(zones) == 1
            )
    return ZoneScore(counts)


def fit(ads: Sequence[LabelledAd], *, epochs: int = 5, seed: int = 0, start: ZoneModel | None = None) -> ZoneModel:
    """Maximise the probability of the zones that each line may have, by AdaGrad.

    Args:
        ads: Lines with `ANY_ZONE` only give context.
        epochs: Passes over the ads. In each, some ads lose their headings or bullets, as crawled ads do.
        seed: Decides the order of the ads, and what they lose.
        start: A model to adapt, such as the built-in one. Without it, the weights start at zero.
    """
    ads = [ad for ad in ads if len(ad.lines) > 1 and set(ad.zones) != {ANY_ZONE}]
    if not ads:
        raise InputError("The zone model needs ads with labelled passages or with known headings, and none has any.")
    size = len(ZONES)
    shapes = [(N_HASHED, size), (N_LAYOUT, size), (len(Shape), len(Shape), size, size)]
    weights = [np.zeros(shape, np.float32) for shape in shapes]
    if start:
        weights = [start.n_grams.copy(), start.layout.copy(), start.transitions.copy()]
    model = ZoneModel(*weights)
    squares = [np.full(shape, 0.1, np.float32) for shape in shapes]
    chance, noise = random.Random(seed), np.random.default_rng(seed)
    for _ in range(epochs):
        shuffled = chance.sample(ads, len(ads))
        for first in range(0, len(ads), BATCH_SIZE):
            batch = [_as_crawled(ad, chance) for ad in shuffled[first : first + BATCH_SIZE]]
            for weight, square, gradient in zip(weights, squares, _gradients(model, batch, noise), strict=True):
                square += gradient**2
                weight += LEARNING_RATE * gradient / np.sqrt(square)
    return model


def _as_crawled(ad: LabelledAd, chance: random.Random) -> LabelledAd:
    if chance.random() < HEADINGS_DROPPED and (bare := ad.without_headings()).lines:
        ad = bare
    if chance.random() < BULLETS_DROPPED:
        lines = (line[bullet.end() :] if (bullet := BULLET.match(line)) else line for line in ad.lines)
        ad = LabelledAd(tuple(lines), ad.zones)
    return ad


def _gradients(model: ZoneModel, batch: Sequence[LabelledAd], noise: np.random.Generator) -> list[np.ndarray]:
    """The expected features of the allowed paths, less those of all paths."""
    from scipy.sparse import vstack

    features = [line_features(lay_out(ad.lines)) for ad in batch]
    n_grams = vstack([_n_gram_matrix(one, noise) for one in features], format="csr")  # (lines, hashes)
    layout = np.concatenate([one.layout for one in features])
    lengths = np.array([len(ad.lines) for ad in batch])
    is_line = np.arange(lengths.max()) < lengths[:, None]  # (ads, positions): shorter ads are padded
    scores = np.zeros((*is_line.shape, len(ZONES)))
    scores[is_line] = n_grams @ model.n_grams + model.layout[layout].sum(axis=1)
    allowed = np.ones(scores.shape)
    allowed[is_line] = [[zone in zones for zone in ZONES] for ad in batch for zones in ad.zones]
    shapes = np.zeros(is_line.shape, int)
    shapes[is_line] = np.concatenate([one.shapes for one in features])
    follows = is_line[:, 1:] & (noise.random((len(batch), 1)) > NEIGHBOURS_DROPPED)
    steps = np.exp(model.transitions[shapes[:, :-1], shapes[:, 1:]] * follows[:, :, None, None])

    potentials = np.exp(scores - scores.max(axis=2, keepdims=True))
    wanted_zones, wanted_pairs = _marginals(potentials * allowed, steps)
    zones, pairs = _marginals(potentials, steps)
    errors = (wanted_zones - zones)[is_line].astype(np.float32)
    by_layout, by_transition = np.zeros_like(model.layout), np.zeros_like(model.transitions)
    np.add.at(by_layout, layout, errors[:, None, :])
    np.add.at(by_transition, (shapes[:, :-1][follows], shapes[:, 1:][follows]), (wanted_pairs - pairs)[follows])
    return [n_grams.T @ errors, by_layout, by_transition]


def _n_gram_matrix(features: Features, noise: np.random.Generator) -> object:
    from scipy.sparse import csr_matrix

    hashes = features.n_grams.T.ravel()
    bounds = np.append(features.starts * len(features.n_grams), len(hashes))
    values = np.repeat(features.scales, np.diff(bounds)) * (noise.random(len(hashes)) > DROPOUT) / (1 - DROPOUT)
    return csr_matrix((values.astype(np.float32), hashes, bounds), shape=(len(features.starts), N_HASHED))


def _marginals(potentials: np.ndarray, steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities of each line's zone and of each pair of neighbours, by the forward-backward algorithm."""
    forward, backward = potentials.copy(), np.ones_like(potentials)  # (ads, positions, zones)
    for at in range(steps.shape[1]):
        forward[:, at + 1] = _normalised(np.einsum("ai,aij->aj", forward[:, at], steps[:, at]) * potentials[:, at + 1])
    for at in reversed(range(steps.shape[1])):
        backward[:, at] = _normalised(
            np.einsum("aij,aj->ai", steps[:, at], potentials[:, at + 1] * backward[:, at + 1])
        )
    pairs = forward[:, :-1, :, None] * steps * (potentials * backward)[:, 1:, None, :]
    return _normalised(forward * backward), pairs / pairs.sum(axis=(2, 3), keepdims=True)


def _normalised(values: np.ndarray) -> np.ndarray:
    return values / values.sum(axis=-1, keepdims=True)
