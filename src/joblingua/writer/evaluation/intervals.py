"""The writer's headline metrics as samples of lines, and their intervals."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from joblingua.scoring.uncertainty import Array, Sample, bootstrap, interval_file, jackknife, share
from joblingua.writer.evaluation.items import COLUMNS, MODEL, SLOT_MODEL, TEMPLATES, TRAINED_BOOK, Item
from joblingua.writer.training.paper.lines import DEV, TEST


def line_sample(verdict: str, items: pd.DataFrame) -> Sample | None:
    """The share of the data set's own lines that have this verdict."""
    return _share(items[~items["probe"]], verdict)


def unseen_place_sample(items: pd.DataFrame) -> Sample | None:
    return _share(items[items["place"] == "unseen"], "correct")


MEASURES: dict[str, tuple[str, Callable[[pd.DataFrame], Sample | None]]] = {
    "input_accuracy": (MODEL, partial(line_sample, "correct")),
    "language_accuracy": (MODEL, partial(line_sample, "right_language")),
    "unseen_place_accuracy": (MODEL, unseen_place_sample),
    "slot_accuracy": (SLOT_MODEL, partial(line_sample, "checked")),
    "write_accuracy": (TRAINED_BOOK, partial(line_sample, "checked")),
}
"""For each headline key that stored items give back: its system, and how that system's items become a sample."""


def vocabulary_sample(items: Sequence[Item], vetted_only: bool) -> Sample | None:
    """The trained book's distinct words over the templates'. None where the templates have no word."""
    lines = [item for item in items if item.overlap and item.system in (TRAINED_BOOK, TEMPLATES)]
    ids = sorted({item.line.id for item in lines})

    def uses(system: str) -> Array:
        words = {i.line.id: i.words for i in lines if i.system == system and (i.vetted or not vetted_only)}
        vocabulary = sorted(frozenset().union(*words.values()))
        return np.array([[word in words.get(line, ()) for word in vocabulary] for line in ids], dtype=int)

    book, templates = uses(TRAINED_BOOK), uses(TEMPLATES)  # (lines, words)
    if not templates.size:
        return None

    def ratio(totals: Array) -> Array:
        own, baseline = (np.count_nonzero(part, axis=-1) for part in np.split(totals, [book.shape[1]], axis=-1))
        return np.asarray(own / np.maximum(baseline, 1))

    return Sample(ids, np.hstack([book, templates]), ratio)


def headline_intervals(items: Sequence[Item], seed: int) -> dict[str, Any]:
    """The content of `intervals.json`."""
    estimates = {}
    for split in (DEV, TEST):
        own = [item for item in items if item.line.split == split]
        rows = pd.DataFrame([item.as_row() for item in own], columns=list(COLUMNS)).astype({"probe": bool})
        samples = {key: measure(rows[rows["system"] == system]) for key, (system, measure) in MEASURES.items()}
        estimates[split] = {key: bootstrap(sample, seed) for key, sample in samples.items() if sample}
        for key, vetted_only in (("vocabulary_ratio", False), ("vetted_vocabulary_ratio", True)):
            if sample := vocabulary_sample(own, vetted_only):
                estimates[split][key] = jackknife(sample)
    return interval_file(estimates, seed)


def _share(items: pd.DataFrame, verdict: str) -> Sample | None:
    lines = items.sort_values("id")
    return None if lines.empty else share(lines["id"].tolist(), lines[verdict].tolist())
