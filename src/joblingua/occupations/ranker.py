"""A small network that scores each candidate class of an ad from its features, with a softmax over the candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

HIDDEN_UNITS = 24
STEPS = 80
WORD_SLOTS = 2**20
"""Each pair of a title's word and a class has a weight, in a slot that it may share with others."""
WORD_STEP = 0.02
"""Those weights are multiples of this, which keeps the file small."""


class Penalties(NamedTuple):
    """L2 penalties on moving each part of a ranker away from where it starts."""

    linear: float
    network: float
    words: float


@dataclass(frozen=True)
class Candidates:
    """The shortlisted classes of some ads."""

    names: tuple[str, ...]
    """Those of the features."""
    columns: np.ndarray
    """(ads, candidates): the number of each class."""
    features: np.ndarray
    """(ads, candidates, features)"""
    words: np.ndarray
    """(ads, words): hashes of the title's words, padded with 0."""
    keys: np.ndarray
    """(ads, candidates): a number for each class that is the same in every language and version of a taxonomy."""

    def take(self, rows: np.ndarray) -> "Candidates":
        return Candidates(self.names, self.columns[rows], self.features[rows], self.words[rows], self.keys[rows])

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        names = tuple(dict.fromkeys(name for part in parts for name in part.names))
        arrays = zip(*((part.columns, part.named(names), part.words, part.keys) for part in parts), strict=True)
        return cls(names, *map(np.concatenate, arrays))

    def named(self, names: Sequence[str]) -> np.ndarray:
        """The features of these names. One that these candidates lack is 0."""
        features = np.zeros((*self.columns.shape, len(names)), dtype=np.float32)
        shared = [column for column, name in enumerate(names) if name in self.names]
        features[..., shared] = self.features[..., [self.names.index(names[column]) for column in shared]]
        return features

    def without_words(self) -> "Candidates":
        return replace(self, words=self.words[:, :0])

    def slots(self) -> np.ndarray:
        """(ads, candidates, words). Slot 0 is the padding's, and its weight stays 0."""
        words = self.words[:, None, :]
        return np.where(words > 0, (words + self.keys[:, :, None] * 40_503) % (WORD_SLOTS - 1) + 1, 0)


@dataclass(frozen=True, eq=False)
class Ranker:
    names: tuple[str, ...]
    """The features that it reads, so that a stored ranker keeps working when others are added."""
    linear: np.ndarray
    """(features,)"""
    hidden: np.ndarray
    """(features + 1, hidden units): the bias comes last."""
    output: np.ndarray
    """(hidden units,)"""
    words: np.ndarray
    """(word slots,)"""

    @classmethod
    def untrained(cls, names: tuple[str, ...], random: np.random.Generator) -> "Ranker":
        features = len(names)
        hidden, output = random.normal(0, 0.1, (features + 1, HIDDEN_UNITS)), random.normal(0, 0.1, HIDDEN_UNITS)
        return cls(
            names, *(array.astype(np.float32) for array in (np.zeros(features), hidden, output, np.zeros(WORD_SLOTS)))
        )

    def probabilities(self, candidates: Candidates) -> np.ndarray:
        """(ads, candidates)"""
        features = candidates.named(self.names)
        scores = features @ self.linear + self._activations(features) @ self.output
        return _softmax(scores + self.words[candidates.slots()].sum(axis=-1))

    def of_all(self, candidates: Candidates, classes: int) -> np.ndarray:
        """The probabilities as (ads, classes). A class that is not on an ad's shortlist has 0."""
        probabilities = np.zeros((len(candidates.columns), classes), dtype=np.float32)
        np.put_along_axis(probabilities, candidates.columns, self.probabilities(candidates), axis=1)
        return probabilities

    def _activations(self, features: np.ndarray) -> np.ndarray:
        return np.asarray(np.tanh(features @ self.hidden[:-1] + self.hidden[-1]))

    def fitted(self, candidates: Candidates, right: np.ndarray, weights: np.ndarray, penalties: Penalties) -> "Ranker":
        """Maximise the probability of the `right` candidates together, by L-BFGS from this ranker's weights.

        `weights` has one for each ad. An ad with no right candidate teaches nothing.
        """
        from scipy.optimize import minimize
        from scipy.sparse import csr_array

        rows = np.flatnonzero(right.any(axis=1))
        candidates, right, weights = candidates.take(rows), right[rows], weights[rows, None].astype(np.float32)
        features = candidates.named(self.names).reshape(right.size, -1)
        slots = candidates.slots().reshape(right.size, -1)
        used, numbers = np.unique(slots[slots > 0], return_inverse=True)
        words = csr_array((np.ones(len(numbers), np.float32), (np.nonzero(slots)[0], numbers)), (right.size, len(used)))
        parts = [self.linear, self.hidden.ravel(), self.output, self.words[used]]
        start, sizes = np.concatenate(parts), list(map(len, parts))
        # Dividing by the root of its penalty gives each weight the same, and L-BFGS an easier problem.
        scale = np.repeat(
            np.array([penalties.linear, penalties.network, penalties.network, penalties.words]) ** -0.5, sizes
        )

        def ranker_at(shift: np.ndarray) -> Ranker:
            linear, hidden, output, slot_weights = np.split(
                (start + shift * scale).astype(np.float32), np.cumsum(sizes)[:-1]
            )
            return Ranker(self.names, linear, hidden.reshape(self.hidden.shape), output, slot_weights)

        def loss(shift: np.ndarray) -> tuple[float, np.ndarray]:
            ranker = ranker_at(shift)
            activations = ranker._activations(features)
            scores = (features @ ranker.linear + activations @ ranker.output + words @ ranker.words).reshape(
                right.shape
            )
            probabilities, among_right = _softmax(scores), _softmax(np.where(right, scores, -np.inf))
            errors = (weights * (probabilities - among_right)).ravel()
            inner = errors[:, None] * ranker.output * (1 - activations**2)
            hidden = np.vstack([features.T @ inner, inner.sum(axis=0)])
            gradient = np.concatenate([errors @ features, hidden.ravel(), errors @ activations, errors @ words])
            likelihood = weights[:, 0] @ np.log((probabilities * right).sum(axis=1, dtype=float) + 1e-30)
            return shift @ shift / 2 - likelihood, shift + gradient * scale

        best = ranker_at(
            minimize(loss, np.zeros(len(start)), jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
        )
        all_words = self.words.copy()
        all_words[used] = np.round(best.words / WORD_STEP).clip(-127, 127) * np.float32(WORD_STEP)
        return Ranker(self.names, best.linear, best.hidden, best.output, all_words)

    def save(self, file: Path) -> None:
        layers = {"linear": self.linear, "hidden": self.hidden, "output": self.output}
        words = np.round(self.words / WORD_STEP).astype(np.int8)
        np.savez_compressed(file, allow_pickle=False, names=self.names, words=words, **layers)

    @classmethod
    def load(cls, file: Path) -> "Ranker":
        with np.load(file, allow_pickle=False) as arrays:
            words = arrays["words"].reshape(WORD_SLOTS) * np.float32(WORD_STEP)
            return cls(tuple(arrays["names"].tolist()), arrays["linear"], arrays["hidden"], arrays["output"], words)


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
