"""Scores for predicted labels."""

from collections.abc import Sequence
from typing import Any

CALIBRATION_BINS = 10


def label_scores(true: Sequence[str], predicted: Sequence[str]) -> dict[str, Any]:
    """Accuracy, macro and weighted F1 and the per-class report, over the classes that are true of some item."""
    from sklearn.metrics import accuracy_score, classification_report

    classes = sorted(set(true))
    report = classification_report(true, predicted, labels=classes, output_dict=True, zero_division=0)

    def row(scores: dict[str, float]) -> dict[str, float]:
        rounded = {name.removesuffix("-score"): round(float(value), 4) for name, value in scores.items()}
        return rounded | {"support": int(scores["support"])}

    return {
        "support": len(true),
        "accuracy": round(float(accuracy_score(true, predicted)), 4),
        "macro_f1": row(report["macro avg"])["f1"],
        "weighted_f1": row(report["weighted avg"])["f1"],
        "classes": {name: row(report[name]) for name in classes},
    }


def calibration_error(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """The expected calibration error: how far confidence is from accuracy, on average over ten equal-width bins."""
    gaps = [0.0] * CALIBRATION_BINS
    for confidence, right in zip(confidences, correct, strict=True):
        gaps[min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)] += confidence - right
    return round(sum(map(abs, gaps)) / len(correct), 4)
