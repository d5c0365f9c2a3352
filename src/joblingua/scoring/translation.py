"""BLEU and chrF by sacreBLEU, through each item's n-gram counts, so that a record needs no text."""

from collections.abc import Sequence
from functools import cache
from typing import Any

METRICS = ("bleu", "chrf")


@cache
def _metric(name: str) -> Any:
    from sacrebleu.metrics import BLEU, CHRF

    return {"bleu": BLEU, "chrf": CHRF}[name]()


def ngram_counts(name: str, translation: str, reference: str) -> list[int]:
    """One document's counts for a metric. Line breaks count as spaces."""
    hypothesis, reference = (" ".join(text.split()) for text in (translation, reference))
    # sacreBLEU's own significance tests work on these counts, but it has no public call that returns them for chrF.
    return [int(count) for count in _metric(name)._extract_corpus_statistics([hypothesis], [[reference]])[0]]


def corpus_score(name: str, counts: Sequence[Sequence[int]]) -> float:
    """The score, from 0 to 100, of the documents with these counts."""
    totals = [int(sum(column)) for column in zip(*counts, strict=True)]
    return round(float(_metric(name)._compute_score_from_stats(totals).score), 2)
