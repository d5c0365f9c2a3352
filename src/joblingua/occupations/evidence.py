"""What an ad's title and text say for each class of an index. Each kind of evidence is an array of ads by classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from joblingua.occupations.cleaning import Title
from joblingua.occupations.index import Classes, Index, unit_rows
from joblingua.occupations.ngrams import Cosines, letter_counts
from joblingua.occupations.words import words_of

Evidence = dict[str, np.ndarray]

LONGEST_MENTION = 6
HALF_WEIGHT_AT_WORD = 40


@dataclass(frozen=True)
class Likeness:
    """How like each label the titles are: arrays of titles by labels."""

    titles: Sequence[Title]
    vectors: np.ndarray
    letters: np.ndarray
    spelling: np.ndarray
    meaning: np.ndarray

    @classmethod
    def of(cls, titles: Sequence[Title], vectors: np.ndarray, index: Index) -> "Likeness":
        letters, projected = letter_counts([title.text for title in titles]), index.project(vectors)
        return cls(titles, projected, letters, index.spelling(letters), projected @ index.vectors.T)


class Witness:
    """Gives the evidence for one way of dividing an index's labels into classes."""

    def __init__(self, index: Index, classes: Classes) -> None:
        self._index, self.classes = index, classes
        self.centres = unit_rows(classes.sum(index.vectors))
        self._profiles = Cosines(classes.sum(index.letters))
        self._everyday = np.array([not label.uri for label in index.labels], dtype=np.float32)

    def on_titles(self, likeness: Likeness) -> Evidence:
        best, both = self.classes.best, (likeness.spelling + likeness.meaning) / 2
        heads = np.array([hash(title.head) for title in likeness.titles])
        first_parts = ["".join(title.parts[:1]) for title in likeness.titles]
        spelling = best(likeness.spelling)
        first_part = spelling.copy()
        if divided := [row for row, title in enumerate(likeness.titles) if len(title.parts) > 1]:
            first_part[divided] = best(self._index.spelling(letter_counts([first_parts[row] for row in divided])))
        contained = np.array([self._contained(words_of(title.text)) for title in likeness.titles])
        return {
            "spelling": spelling,
            "first_part": first_part,
            "meaning": best(likeness.meaning),
            "both": best(both),
            "everyday": best(both * self._everyday),
            "same_head": best(both * (heads[:, None] == self._index.heads)),
            "centre": likeness.vectors @ self.centres.T,
            "profile": self._profiles(likeness.letters),
            "contained": contained,
            "equal": (contained == 1).astype(np.float32),
        }

    def mentions(self, text: str) -> np.ndarray:
        """Known titles in a text. Long ones, and early ones, count most."""
        found = np.zeros(len(self.classes.keys), dtype=np.float32)
        covered = 0
        for start, size, classes in self._phrases_in(words_of(text)):
            if start + size > covered:
                covered = start + size
                found[classes] += min(size, 3) / (1 + start / HALF_WEIGHT_AT_WORD)
        return np.log1p(found)

    def _contained(self, words: list[str]) -> np.ndarray:
        """The share of a title's letters that each class's longest label in it covers."""
        shares = np.zeros(len(self.classes.keys), dtype=np.float32)
        for start, size, classes in self._phrases_in(words):
            share = len("".join(words[start : start + size])) / len("".join(words))
            shares[classes] = np.maximum(shares[classes], share)
        return shares

    def _phrases_in(self, words: list[str]) -> list[tuple[int, int, np.ndarray]]:
        """Where labels stand word for word, the longest first: the start, the length and their classes."""
        found = []
        for start in range(len(words)):
            for size in range(min(LONGEST_MENTION, len(words) - start), 0, -1):
                if labels := self._index.phrases.get(" ".join(words[start : start + size])):
                    classes = self.classes.of_label[labels]
                    found.append((start, size, classes[classes >= 0]))
        return found
