"""Fit the coder's weights and its calibration to ads whose occupation is known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from joblingua.errors import InputError
from joblingua.occupations.calibration import fit_curves
from joblingua.occupations.coder import Coder
from joblingua.occupations.examples import CodedAd, synthetic_ads
from joblingua.occupations.isco import unit_groups
from joblingua.occupations.model import CoderModel, built_in_model
from joblingua.occupations.ranker import Candidates, Penalties, Ranker
from joblingua.progress import Progress

# These were chosen by cross-validation between the sources of the public data.
FROM_SCRATCH = Penalties(linear=0.1, network=4, words=2)
ADAPTING = Penalties(linear=3, network=30, words=1)
PART_WEIGHT = 0.25
"""An ad also counts without its text, and without its title, so that such ads are coded too."""
SYNTHETIC_WEIGHT = 0.3
SYNTHETIC_TITLES = 400
FOLDS = 3


@dataclass(frozen=True)
class _Rows:
    """The ranker's training data, with a row for each form of each ad."""

    candidates: Candidates
    right: np.ndarray
    weights: np.ndarray

    def fit(self, start: Ranker, penalties: Penalties, rows: np.ndarray) -> Ranker:
        return start.fitted(self.candidates.take(rows), self.right[rows], self.weights[rows], penalties)


def fit(examples: Sequence[CodedAd], coder: Coder, seed: int = 0, adapt: bool = True) -> CoderModel:
    """Fit a model for the encoder, taxonomy and titles of `coder`.

    With `adapt` the weights start from the built-in ones and stay near them, which suits a few hundred ads. The
    confidence is calibrated by cross-validation.
    """
    if not examples:
        raise InputError("The coder needs training ads with an ISCO code.")
    random = np.random.default_rng(seed)
    start = built_in_model(bool(coder.sources.taxonomy)) if adapt else None
    penalties = ADAPTING if adapt else FROM_SCRATCH
    occupations = _fit_occupations(examples, coder, start, penalties, random) if coder.sources.taxonomy else None

    forms, owners = _forms(examples, seed, SYNTHETIC_TITLES // (4 if adapt else 1))
    rows = _group_rows(forms, coder, occupations)
    first = start.groups if start else Ranker.untrained(rows.candidates.names, random)
    fold_of_ad = random.permutation(len(examples)) % FOLDS
    fold_of_row = np.where(owners >= 0, fold_of_ad[owners], -1)
    unseen = np.zeros((len(examples), len(unit_groups())), dtype=np.float32)
    for fold in np.unique(fold_of_ad):
        held_out = np.flatnonzero(fold_of_ad == fold)
        ranker = rows.fit(first, penalties, fold_of_row != fold)
        unseen[held_out] = ranker.of_all(rows.candidates.take(held_out), len(unit_groups()))
    curves = fit_curves(unseen, examples, start.curves if start else None)
    return CoderModel(rows.fit(first, penalties, np.arange(len(forms))), occupations, curves, coder.sources)


def _forms(examples: Sequence[CodedAd], seed: int, synthetic: int) -> tuple[list[CodedAd], np.ndarray]:
    """The ads, then their parts, then synthetic ads. With them, the number of the ad that each comes from, or -1."""
    forms, owners = list(examples), list(range(len(examples)))
    for number, example in enumerate(examples):
        if example.ad.title and example.ad.text:
            for part in (replace(example.ad, text=""), replace(example.ad, title="")):
                forms.append(replace(example, ad=part, weight=PART_WEIGHT * example.weight))
                owners.append(number)
    for language in sorted({example.ad.language for example in examples}):
        forms += synthetic_ads(language, synthetic, SYNTHETIC_WEIGHT, Random(seed))
    return forms, np.array(owners + [-1] * (len(forms) - len(owners)))


def _group_rows(forms: Sequence[CodedAd], coder: Coder, occupations: Ranker | None) -> _Rows:
    parts, order = [], []
    progress = Progress("ads compared with the titles", len(forms))
    for rows, queries, catalogue in coder.batches([form.ad for form in forms]):
        parts.append(catalogue.find(queries, occupations).groups)
        order += rows
        progress.advance(len(rows))
    candidates = Candidates.join(parts).take(np.argsort(order))
    codes = np.array(unit_groups())[candidates.columns]
    right = np.array([np.isin(row, form.codes) for row, form in zip(codes, forms, strict=True)])
    return _Rows(candidates, right, np.array([form.weight for form in forms]))


def _fit_occupations(
    examples: Sequence[CodedAd],
    coder: Coder,
    start: CoderModel | None,
    penalties: Penalties,
    random: np.random.Generator,
) -> Ranker:
    """The ranker of ESCO's occupations. Where no ad names its occupation, it is the built-in one."""
    linked = [example for example in examples if example.uris]
    parts, right = [], []
    for rows, queries, catalogue in coder.batches([example.ad for example in linked]):
        if catalogue.uris:
            parts.append(catalogue.occupation_candidates(catalogue.similarities([query.title for query in queries])))
            for row, columns in zip(rows, parts[-1].columns, strict=True):
                right.append([catalogue.uris[column] in linked[row].uris for column in columns])
    if not np.any(right):
        built_in = built_in_model(True).occupations
        assert built_in
        return built_in
    candidates = Candidates.join(parts)
    first = start.occupations if start and start.occupations else Ranker.untrained(candidates.names, random)
    return first.fitted(candidates, np.array(right), np.ones(len(right)), penalties)
