"""Confidence on translated ads. A classifier calibrated on German is too sure, or too unsure, of translations."""

import hashlib
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest, write_manifest
from joblingua.scoring.items import Item

KIND, FORMAT = "confidence calibration", 1
CARD = "MODEL_CARD.md"
FEWEST_ADS = 20
CERTAINTY_MARGIN = 1e-4


def _log_odds(confidence: float | None) -> float:
    if confidence is None:
        return 0.0
    bounded = min(max(confidence, CERTAINTY_MARGIN), 1 - CERTAINTY_MARGIN)
    return math.log(bounded / (1 - bounded))


def models_digest(*folders: Path) -> str:
    """Identifies the translator and the classifier for which a calibration holds. A model card changes neither."""
    digest = hashlib.sha256()
    files = (file for folder in folders for file in sorted(folder.rglob("*")))
    for file in (file for file in files if file.is_file() and file.name != CARD):
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


@dataclass(frozen=True)
class Calibration:
    """Platt scaling of the classifier's confidence: a slope and an intercept for each source language."""

    curves: Mapping[str, Sequence[float]]

    @classmethod
    def fit(cls, items: Iterable[Item]) -> "Calibration":
        """Fit on classified translations. A language with too few of them keeps the classifier's own confidence."""
        from sklearn.linear_model import LogisticRegression

        judged: dict[str, list[tuple[float | None, bool]]] = {}
        for item in items:
            if item.field and item.predicted:
                judged.setdefault(item.language, []).append((item.confidence, item.field == item.predicted))
        curves = {}
        for language, cases in judged.items():
            if len(cases) >= FEWEST_ADS:
                # One right and one wrong case at even odds keep a perfect dev score from promising certainty.
                odds = [[_log_odds(confidence)] for confidence, _ in cases] + [[0.0], [0.0]]
                fitted = LogisticRegression().fit(odds, [right for _, right in cases] + [True, False])
                curves[language] = (round(float(fitted.coef_[0, 0]), 4), round(float(fitted.intercept_[0]), 4))
        return cls(curves)

    def apply(self, confidence: float | None, language: str) -> float | None:
        if language not in self.curves:
            return confidence
        slope, intercept = self.curves[language]
        return round(1 / (1 + math.exp(-slope * _log_odds(confidence) - intercept)), 4)

    def save(self, folder: Path, digest: str, title_memory: bool = False) -> None:
        write_manifest(folder, KIND, FORMAT, models=digest, title_memory=title_memory, curves=self.curves)

    @classmethod
    def load(cls, folder: Path, digest: str, title_memory: bool = False) -> "Calibration":
        """The calibration in `folder` if it is for these models and this setting, or one that changes nothing."""
        try:
            manifest = read_manifest(folder, KIND, FORMAT)
        except InputError:
            return cls({})
        holds = manifest.get("models") == digest and manifest.get("title_memory", False) == title_memory
        return cls(manifest["curves"] if holds else {})
