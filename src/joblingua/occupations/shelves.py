"""One source's labels in one language, with their vectors. Embedding takes minutes, so a shelf is kept in the cache."""

import hashlib
import json
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from joblingua.errors import InputError
from joblingua.languages import FOLDER
from joblingua.ml.cache import cached_folder
from joblingua.ml.encoder import Encoder
from joblingua.occupations.labels import Label, cleaned
from joblingua.occupations.ngrams import letter_counts
from joblingua.occupations.words import ENGLISH
from joblingua.progress import Progress

log = logging.getLogger(__name__)

FORMAT = 2
TITLE_TOKENS = 32
TITLES_AT_ONCE = 1000


@dataclass(frozen=True)
class Shelf:
    labels: list[Label]
    vectors: np.ndarray
    letters: Any
    """Sparse counts of n-grams."""

    def without(self, other: "Shelf") -> "Shelf":
        taken = {label.text for label in other.labels}
        rows = [row for row, label in enumerate(self.labels) if label.text not in taken]
        return Shelf([self.labels[row] for row in rows], self.vectors[rows], self.letters[rows])


def open_shelf(source: str, labels: list[Label], language: str, encoder: Encoder) -> Shelf:
    """`source` names the labels in messages, as in `built-in`."""
    from scipy.sparse import load_npz, save_npz

    def make(draft: Path) -> None:
        forms = cleaned(labels, language)
        texts = [label.text for label in forms]
        log.info("Indexing %s %s titles in %s, once.", f"{len(texts):,}", source, language)
        np.save(draft / "vectors.npy", _embedded(texts, encoder).astype(np.float16))
        save_npz(draft / "letters.npz", letter_counts(texts))
        (draft / "labels.json").write_text(json.dumps(forms), encoding="utf-8")

    key = json.dumps([FORMAT, encoder.identity, language, words_digest(language), labels])
    folder = cached_folder("titles", hashlib.sha256(key.encode()).hexdigest()[:24], make)
    try:
        stored = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
        vectors = np.load(folder / "vectors.npy", allow_pickle=False)
        return Shelf([Label(*label) for label in stored], vectors, load_npz(folder / "letters.npz"))
    except (OSError, EOFError, ValueError, BadZipFile) as error:
        raise InputError(f"The index in {folder} is damaged. Delete that folder, and it is made again.") from error


def words_digest(*languages: str) -> str:
    """Changes with the built-in titles and word lists, which decide how a label is cleaned."""
    files = [FOLDER / code / name for code in (*languages, ENGLISH) for name in ("titles.tsv", "titles.toml")]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _embedded(texts: list[str], encoder: Encoder) -> np.ndarray:
    vectors = np.zeros((len(texts), encoder.dimensions), dtype=np.float32)
    progress = Progress("titles indexed", len(texts))
    for start in range(0, len(texts), TITLES_AT_ONCE):
        some = texts[start : start + TITLES_AT_ONCE]
        vectors[start : start + len(some)] = encoder(some, TITLE_TOKENS)
        progress.advance(len(some))
    return vectors
