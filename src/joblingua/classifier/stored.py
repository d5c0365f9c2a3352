"""The folder of a classifier, ours or a pointer to the user's own."""

from collections.abc import Callable, Sequence
from pathlib import Path

from joblingua.classifier.linear import LinearClassifier
from joblingua.classifier.own import OwnClassifier
from joblingua.classifier.prediction import Classify
from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest, write_manifest

KIND, FORMAT = "job-field classifier", 2
"""Format 2 adds the multilingual classifier. A German one is still written in format 1."""
GERMAN_FORMAT = 1
MULTILINGUAL = "multilingual"


def train_classifier(texts: Sequence[str], fields: Sequence[str], seed: int, dataset: str, folder: Path) -> None:
    LinearClassifier.train(texts, fields, seed).save(folder)
    write_manifest(folder, KIND, GERMAN_FORMAT, dataset=dataset, training_ads=len(texts))


def point_to_own(own: OwnClassifier, folder: Path) -> None:
    """The folder holds a hash, never the command: opening a folder from elsewhere must not run anything."""
    write_manifest(folder, KIND, GERMAN_FORMAT, own=own.fingerprint())


def is_multilingual(folder: Path) -> bool:
    """Whether it reads ads in their own language. `MultilingualClassifier` opens such a folder."""
    return MULTILINGUAL in read_manifest(folder, KIND, FORMAT)


def load_classifier(folder: Path, find_own: Callable[[], OwnClassifier | None] = lambda: None) -> Classify:
    """The classifier in `folder`, or the user's own if the folder points to that."""
    if "own" not in read_manifest(folder, KIND, FORMAT):
        return LinearClassifier.load(folder)
    own = find_own()
    if own is None or not own.settings.is_own:
        raise InputError(
            f"{folder} stands for a classifier that a project's params.yaml names. Run inside that project."
        )
    return own
