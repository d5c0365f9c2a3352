"""Fit a skill model to labelled examples, and score one. The finder's lists decide what is fitted and scored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from joblingua.errors import InputError
from joblingua.skills import esco_features, mentions
from joblingua.skills.esco_features import Candidates
from joblingua.skills.examples import Example
from joblingua.skills.finder import LEAST_ESCO_CONFIDENCE, Skill, SkillFinder
from joblingua.skills.model import INTERCEPT, RANK_FEATURES, SkillModel, Weights, rank_features, scores

DECIMALS = 3
RANKED = 10
EXAMPLES_AT_ONCE = 500
WORDING_PENALTY = 0.25
RANKER_PENALTY = 2.5
CONFIDENCE_PENALTY = 0.01


@dataclass(frozen=True)
class SkillScore:
    """The counts of a finder on some examples. The figures on ranks are of the examples that name a skill."""

    examples: int
    with_skills: int
    labelled: int
    given: int
    right: int
    confidence: float
    """The sum of the confidences of what was given. Calibrated ones add up to `right`."""
    rp_at_5: float | None
    """The right skills among the first five, as a share of those that there was room for."""
    rp_at_10: float | None
    mrr: float | None

    @property
    def precision(self) -> float | None:
        return self.right / self.given if self.given else None

    @property
    def recall(self) -> float | None:
        return self.right / self.labelled if self.labelled else None


def fit(finder: SkillFinder, examples: Sequence[Example], *, penalty: float = 1.0, adapt: bool = True) -> SkillModel:
    """The finder's model, with the weights of its list, or of ESCO, fitted to the examples.

    Args:
        finder: The parts of its model that have no examples stay as they are.
        examples: All skills of a text must be listed, as any other that is found counts as wrong.
        penalty: A factor on how strongly the weights are held near the start.
        adapt: Start from the finder's weights, which a few examples move only a little. Otherwise start from zero.
    """
    start = finder.model if adapt else SkillModel({}, {}, {}, {}, {})
    fitted = (_fit_esco if finder.esco else _fit_wordings)(finder, examples, start, penalty)
    if not fitted:
        raise InputError(
            f"None of the {len(examples)} examples names a skill that is found in it. Write each skill as its label, "
            "or for ESCO as its URI."
        )
    return replace(finder.model, **fitted)


def score(finder: SkillFinder, examples: Sequence[Example]) -> SkillScore:
    """Compare what the finder gives for each example with its skills."""
    given = right = 0
    confidence = 0.0
    by_rank = []
    for example, ranking in _rankings(finder, examples):
        is_right = [example.names(skill.label, skill.uri) for skill in ranking]
        for skill, is_named in zip(ranking, is_right, strict=True):
            if skill.uri is None or skill.confidence >= LEAST_ESCO_CONFIDENCE:
                given, right, confidence = given + 1, right + is_named, confidence + skill.confidence
        if example.skills:
            shares = [sum(is_right[:first]) / min(first, len(example.skills)) for first in (5, RANKED)]
            by_rank.append([*shares, 1 / (is_right.index(True) + 1) if any(is_right) else 0.0])
    means = np.mean(by_rank, axis=0).tolist() if by_rank else [None] * 3
    labelled = sum(len(example.skills) for example in examples)
    return SkillScore(len(examples), len(by_rank), labelled, given, right, confidence, *means)


def _rankings(finder: SkillFinder, examples: Sequence[Example]) -> Iterator[tuple[Example, list[Skill]]]:
    if finder.esco:
        yield from ((example, finder.linked(found)) for example, found in _candidates(finder, examples))
        return
    for example in examples:
        skills = sorted(finder.listed([example.sentence], example.language), key=lambda skill: skill.confidence)
        yield example, list({skill.label: skill for skill in skills}.values())[::-1]


def _candidates(finder: SkillFinder, examples: Sequence[Example]) -> Iterator[tuple[Example, Candidates]]:
    for language in sorted({example.language for example in examples}):
        in_language = [example for example in examples if example.language == language]
        for start in range(0, len(in_language), EXAMPLES_AT_ONCE):
            batch = in_language[start : start + EXAMPLES_AT_ONCE]
            yield from zip(batch, finder.candidates([example.sentence for example in batch], language), strict=True)


def _fit_wordings(
    finder: SkillFinder, examples: Sequence[Example], start: SkillModel, penalty: float
) -> dict[str, Weights]:
    assert finder.matcher
    features, is_right = [], []
    for example in examples:
        for mention in finder.matcher([example.sentence], example.language):
            features.append(mention.features)
            is_right.append(example.names(mention.label))
    if not any(is_right):
        return {}
    rows, strength = np.array(features, dtype=float), WORDING_PENALTY * penalty
    return {"wordings": _logistic(rows, np.array(is_right), mentions.FEATURES, start.wordings, strength)}


def _fit_esco(
    finder: SkillFinder, examples: Sequence[Example], start: SkillModel, penalty: float
) -> dict[str, Weights]:
    assert finder.esco
    lists: dict[str, list[tuple[np.ndarray, np.ndarray, list[bool]]]] = {"term": [], "sentence": []}
    for example, found in _candidates(finder, examples):
        is_named = [example.names(*finder.esco.skills[skill]) for skill in found.skills]
        lists["term" if found.is_term else "sentence"].append((found.features, found.spans, is_named))
    fitted = {}
    for kind, of_kind in lists.items():
        if not any(any(is_named) for *_, is_named in of_kind):
            continue
        features, spans, is_right = (
            np.array(column) for column in zip(*of_kind, strict=True)
        )  # texts, candidates, ...
        ranker = _ranker(features, is_right, getattr(start, f"{kind}_ranker"), RANKER_PENALTY * penalty)
        ranks = np.concatenate(list(map(rank_features, scores(features, esco_features.FEATURES, ranker), spans)))
        first = getattr(start, f"{kind}_confidence")
        fitted[f"{kind}_ranker"] = ranker
        fitted[f"{kind}_confidence"] = _logistic(ranks, is_right.ravel(), RANK_FEATURES, first, CONFIDENCE_PENALTY)
    return fitted


def _ranker(features: np.ndarray, is_right: np.ndarray, start: Weights, penalty: float) -> Weights:
    """Maximise the softmax probability of each text's right candidates among all of its candidates."""
    features, is_right = features[is_right.any(axis=1)], is_right[is_right.any(axis=1)]
    targets = is_right / is_right.sum(axis=1, keepdims=True)
    # The penalty is the same for each feature, in units of how much it differs between rivals.
    spread = (features - features.mean(axis=1, keepdims=True)).std(axis=(0, 1)).clip(0.05)
    rows = (features / spread).reshape(-1, len(spread))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        candidates = (rows @ weights).reshape(targets.shape)
        log_shares = candidates - np.logaddexp.reduce(candidates, axis=1, keepdims=True)
        return -(targets * log_shares).sum(), (np.exp(log_shares) - targets).ravel() @ rows

    first = np.array([start.get(name, 0.0) for name in esco_features.FEATURES]) * spread
    return _named(_minimum(loss, first, penalty) / spread, esco_features.FEATURES)


def _logistic(
    features: np.ndarray, is_right: np.ndarray, names: Sequence[str], start: Weights, penalty: float
) -> Weights:
    rows, names = np.column_stack([features, np.ones(len(features))]), (*names, INTERCEPT)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = rows @ weights
        errors = (1 + np.tanh(log_odds / 2)) / 2 - is_right
        return (np.logaddexp(0, log_odds) - is_right * log_odds).sum(), errors @ rows

    return _named(_minimum(loss, np.array([start.get(name, 0.0) for name in names]), penalty), names)


def _minimum(loss: Callable[[np.ndarray], tuple[float, np.ndarray]], start: np.ndarray, penalty: float) -> np.ndarray:
    """`loss` gives its value and gradient. The squared distance from `start` is added to it."""
    from scipy.optimize import minimize

    def penalised(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(weights)
        moved = weights - start
        return value + penalty * moved @ moved, gradient + 2 * penalty * moved

    return np.asarray(minimize(penalised, start, jac=True, method="L-BFGS-B").x)


def _named(weights: np.ndarray, names: Sequence[str]) -> Weights:
    return dict(zip(names, weights.round(DECIMALS).tolist(), strict=True))
