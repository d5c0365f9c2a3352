"""Fit the multilingual classifier's three opinions to a team's labels, and weigh them on ads unseen by them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from joblingua.classifier.embeddings import fit_regression
from joblingua.classifier.linear import FOLDS, LinearClassifier, fit_svm, fit_vectorizers, linear_scores
from joblingua.classifier.multilingual import (
    OPINIONS,
    OTHER_LANGUAGES,
    Evidence,
    MultilingualClassifier,
    Sources,
    occupation_scores,
)
from joblingua.errors import InputError
from joblingua.occupations.coder import Coder
from joblingua.occupations.isco import field_of, unit_groups

# These were chosen on the public data's dev ads, and by cross-validation on its real German training ads.
FREEDOM = 2
MAP_TRUST = 0.9
PRIOR_ADS = 8
"""As many labelled ads as this weigh as much as what was believed of a unit group before."""
TABLE_ROUNDS = 5
USUAL_WEIGHTS = (1.0, 0.6, 3.0)

FEWEST_IN_A_LANGUAGE = 30
UNSEEN_FIELD = -3.0
"""The score of a field that a fold has no ad of."""


@dataclass(frozen=True)
class Labelled:
    evidence: Evidence
    fields: np.ndarray
    real: np.ndarray
    """Which are real ads. The others train the opinions, but do not decide how far each is trusted."""


def train_multilingual(
    training: Labelled, dev: Labelled, sources: Sources, coder: Coder, seed: int
) -> MultilingualClassifier:
    """`dev` sets two weights, for the languages that have too few training ads to set their own."""
    require_labels(training.fields.tolist())
    names, labels = np.unique(training.fields, return_inverse=True)
    fields, evidence = names.tolist(), training.evidence
    vectorizers, features = fit_vectorizers(evidence.texts.tolist())
    unseen = _unseen_opinions(evidence, features, labels, fields, seed)
    weights = {}
    for language, count in sorted(Counter(evidence.languages.tolist()).items()):
        if count >= FEWEST_IN_A_LANGUAGE:
            rows = _preferring_real(evidence.languages == language, training.real)
            weights[language] = _weigh(unseen[rows], labels[rows])
    words = LinearClassifier(fields, vectorizers, fit_svm(features, labels, seed), sharpness=1)
    table = field_table(evidence.votes, labels, fields)
    regression = fit_regression(evidence.vectors, labels, FREEDOM)
    classifier = MultilingualClassifier(fields, table, regression, lambda: words, weights, sources, coder)

    rows = _preferring_real(np.isin(dev.fields, fields) & ~np.isin(dev.evidence.languages, list(weights)), dev.real)
    other = _weigh(classifier.opinions(dev.evidence.take(rows)), np.searchsorted(names, dev.fields[rows]))
    return replace(classifier, weights=weights | {OTHER_LANGUAGES: [*other[:-1], 0.0]})


def require_labels(fields: Sequence[str]) -> None:
    if sum(count >= FOLDS for count in Counter(fields).values()) < 2:
        raise InputError(
            f"The multilingual classifier needs {FOLDS} or more training ads for each of at least two fields, and "
            f"{len(fields)} training ads have a field. Labelled ads that are not in German go to dev and test, unless "
            "their `split` is train. Give them that, or set classifier.foreign_training_share, such as to 0.7."
        )


def field_table(votes: np.ndarray, labels: np.ndarray, fields: Sequence[str]) -> np.ndarray:
    """The chance of each of the team's fields in each unit group.

    A group starts from the built-in map, where the team has a field of that name. The ads of all groups that the map
    puts together correct that, and then the group's own ads do. An ad counts for each group by the coder's vote. Later
    rounds shift it towards the groups that explain its label, so that the coder's doubts do not blur the table.
    """
    mapped = np.array([field_of(code).casefold() for code in unit_groups()])
    named = mapped[:, None] == np.array([field.casefold() for field in fields])
    start = _as_chances(MAP_TRUST * named + (1 - MAP_TRUST) / len(fields))
    together = (mapped[:, None] == mapped).astype(float)
    table = np.ones_like(start)
    for _ in range(TABLE_ROUNDS):
        shares = _as_chances(votes * table[:, labels].T)  # (ads, groups)
        counts = shares.T @ np.eye(len(fields))[labels]  # (groups, fields)
        among_neighbours = _as_chances(together @ counts + PRIOR_ADS * start)
        table = _as_chances(counts + PRIOR_ADS * among_neighbours)
    return table.astype(np.float32)


def draw_folds(labels: np.ndarray, seed: int) -> np.ndarray:
    """Each ad's fold. Every field is dealt out evenly, however few ads it has."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    by_field = shuffled[np.argsort(labels[shuffled], kind="stable")]
    return np.argsort(by_field) % FOLDS


def _unseen_opinions(
    evidence: Evidence, features: Any, labels: np.ndarray, fields: Sequence[str], seed: int
) -> np.ndarray:
    """Each training ad's opinions, as fitted to the other folds: (ads, fields, opinions)."""
    opinions = np.full((len(labels), len(fields), len(OPINIONS)), UNSEEN_FIELD)
    folds = draw_folds(labels, seed)
    for fold in range(FOLDS):
        seen, unseen = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        table = field_table(evidence.votes[seen], labels[seen], fields)
        regression = fit_regression(evidence.vectors[seen], labels[seen], FREEDOM)
        svm = fit_svm(features[seen], labels[seen], seed)
        cells = np.ix_(unseen, np.unique(labels[seen]))
        opinions[unseen, :, 0] = occupation_scores(evidence.votes[unseen], table)
        opinions[:, :, 1][cells] = linear_scores(evidence.vectors[unseen], regression)
        opinions[:, :, 2][cells] = linear_scores(features[unseen], svm)
    return opinions


def _weigh(opinions: np.ndarray, labels: np.ndarray) -> list[float]:
    """The weights under which these labels are likeliest, which also calibrates. Few ads leave the usual ones."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    if not len(labels):
        return list(USUAL_WEIGHTS)

    def loss(weights: np.ndarray) -> float:
        log_chances = log_softmax(opinions @ weights, axis=1)[np.arange(len(labels)), labels]
        return float(((weights - USUAL_WEIGHTS) ** 2).sum() - log_chances.sum())

    fitted = minimize(loss, USUAL_WEIGHTS, bounds=[(0, None)] * len(OPINIONS))
    return [round(float(weight), 3) for weight in fitted.x]


def _preferring_real(rows: np.ndarray, real: np.ndarray) -> np.ndarray:
    return rows & real if (rows & real).sum() >= FEWEST_IN_A_LANGUAGE else rows


def _as_chances(amounts: np.ndarray) -> np.ndarray:
    return np.asarray(amounts / amounts.sum(axis=1, keepdims=True))
