"""Compare texts by their spelling: cosines of TF-IDF vectors over hashed character n-grams or word stems."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from joblingua.occupations.words import words_of

FEATURES = 2**20
STEM_LETTERS = 6


def letter_counts(texts: Sequence[str]) -> Any:
    """A sparse row for each text. N-grams find `Stapler` in `Gabelstaplerfahrer`, and forgive a typing error."""
    return _counts(texts, analyzer="char_wb", ngram_range=(3, 5))


def stem_counts(texts: Sequence[str]) -> Any:
    """For texts of many words, whose n-grams would take too long."""
    return _counts(texts, analyzer=lambda word: [word[:STEM_LETTERS]] if len(word) > 2 else [])


def _counts(texts: Sequence[str], **options: Any) -> Any:
    """Each distinct word is analysed once."""
    from scipy.sparse import csr_matrix
    from sklearn.feature_extraction.text import HashingVectorizer

    numbers = {"": 0}
    columns, starts = [], [0]
    for text in texts:
        columns += [numbers.setdefault(word, len(numbers)) for word in words_of(text)]
        starts.append(len(columns))
    words = csr_matrix((np.ones(len(columns), dtype=np.float32), columns, starts), shape=(len(texts), len(numbers)))
    hashing = HashingVectorizer(n_features=FEATURES, alternate_sign=False, norm=None, dtype=np.float32, **options)
    return words @ hashing.transform(list(numbers))


class Cosines:
    """Holds the counts of known texts, and gives other counts' cosine with each."""

    def __init__(self, counts: Any, texts: int = 0) -> None:
        """`texts` is the least number that rarity is judged among. Among a few, every known n-gram looks common."""
        frequency = np.bincount(counts.indices, minlength=1)
        # Only the features that occur get a column. A last one, which is empty, stands for all others.
        self._features = np.append(np.flatnonzero(frequency), FEATURES).astype(np.int32)
        texts = max(counts.shape[0], texts) + 1
        self._rarity = np.log(texts / (np.append(frequency[frequency > 0], 0) + 0.5)).astype(np.float32)
        self._known = self._weighted(counts).T.tocsr()

    def __call__(self, counts: Any) -> np.ndarray:
        return np.asarray((self._weighted(counts) @ self._known).toarray())

    def _weighted(self, counts: Any) -> Any:
        from scipy.sparse import csr_matrix

        columns = np.searchsorted(self._features, counts.indices).astype(np.int32)
        columns[self._features[columns] != counts.indices] = len(self._features) - 1
        weights = (1 + np.log(counts.data)) * self._rarity[columns]
        rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows].clip(1e-9)
        return csr_matrix((weights, columns, counts.indptr), shape=(counts.shape[0], len(self._features)))
