"""From evidence to chances: a log-linear model over the classes, whose few weights were fitted on dev ads."""

import tomllib
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path

import numpy as np

from joblingua.occupations.evidence import Evidence


class Basis(StrEnum):
    """What an ad is coded by. Each has its own weights, so that the chances are calibrated for each."""

    BOTH = "title_and_text"
    TITLE = "title"
    TEXT = "text"


@cache
def stored_weights() -> dict[str, dict[str, dict[str, float]]]:
    return tomllib.loads(Path(__file__).with_name("weights.toml").read_text(encoding="utf-8"))


def chances(evidence: Evidence, weights: Mapping[str, float]) -> np.ndarray:
    scores = np.sum([weights[name] * evidence[name] for name in evidence], axis=0)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
