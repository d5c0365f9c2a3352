"""All known titles of a language, arranged so that an ad can be compared with each class of them.

A class is a unit group, or one of ESCO's occupations.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from joblingua.occupations.cleaning import head_of
from joblingua.occupations.labels import Label
from joblingua.occupations.ngrams import Cosines, stem_counts
from joblingua.occupations.shelves import Shelf
from joblingua.occupations.words import words_for, words_of

SHRINKAGE = 0.3


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9), dtype=np.float32)


class Classes:
    """Which labels belong together. A label whose key is not among `keys` belongs nowhere."""

    def __init__(self, labels: Sequence[Label], key: Callable[[Label], str], keys: Sequence[str]) -> None:
        from scipy.sparse import csr_array

        self.keys = keys
        numbers = {name: number for number, name in enumerate(keys)}
        self.of_label = np.array([numbers.get(key(label), -1) for label in labels], dtype=int)
        members = np.flatnonzero(self.of_label >= 0)
        ones = np.ones(len(members), dtype=np.float32)
        self._members = csr_array((ones, (self.of_label[members], members)), shape=(len(keys), len(labels)))
        self.sizes = np.diff(self._members.indptr)

    def sum(self, rows: Any) -> Any:
        """A row for each label gives a row for each class."""
        return self._members @ rows

    def best(self, scores: np.ndarray) -> np.ndarray:
        """A column for each label gives a column for each class. A class without labels has 0."""
        filled = self.sizes > 0
        best = np.zeros((len(scores), len(self.keys)), dtype=np.float32)
        starts = self._members.indptr[:-1][filled]
        best[:, filled] = np.maximum.reduceat(scores.take(self._members.indices, axis=1), starts, axis=1)
        return best


class Index:
    def __init__(self, shelves: Sequence[Shelf], descriptions: Sequence[Label], language: str) -> None:
        from scipy.sparse import vstack

        self.labels = [label for shelf in shelves for label in shelf.labels]
        self.letters = vstack([shelf.letters for shelf in shelves], format="csr")
        self.spelling = Cosines(self.letters)
        self.texts = [*self.labels, *descriptions]
        self.stems = stem_counts([label.text.lower() for label in self.texts])
        self.links = words_for(language).links
        self.heads = np.array([hash(head_of(label.text, language)) for label in self.labels])
        self.phrases: dict[str, list[int]] = defaultdict(list)
        """Each label's words, with the numbers of the labels that have them."""
        for number, label in enumerate(self.labels):
            self.phrases[" ".join(words_of(label.text))].append(number)
        self.first_words = {phrase.partition(" ")[0] for phrase in self.phrases}
        vectors = np.concatenate([shelf.vectors for shelf in shelves], dtype=np.float32)
        self._mean = vectors.mean(axis=0)
        self._whitening = _whitening(vectors, self.labels)
        self.vectors = self.project(vectors)

    def project(self, vectors: np.ndarray) -> np.ndarray:
        """The encoder's vectors, in a space where a difference of wording counts less than one of occupation."""
        return unit_rows((vectors - self._mean) @ self._whitening)


def _whitening(vectors: np.ndarray, labels: Sequence[Label]) -> np.ndarray:
    """Shrinks the directions in which the titles of one occupation differ."""

    def occupation(label: Label) -> str:
        return label.uri or label.isco

    classes = Classes(labels, occupation, sorted(set(map(occupation, labels))))
    means = (classes.sum(vectors) / classes.sizes[:, None]).astype(np.float32)
    within = vectors - means[classes.of_label]
    variances, directions = np.linalg.eigh((within.T @ within).astype(np.float64))
    return np.asarray(directions / np.sqrt(variances / variances.mean() + SHRINKAGE), dtype=np.float32)
