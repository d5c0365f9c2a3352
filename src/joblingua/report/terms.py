"""What the page and the model cards both say. It imports neither track, so that a card depends on its own alone."""

from collections.abc import Mapping
from typing import Any

SAMPLE = "sample"
SPLITS = DEV, TEST = "dev", "test"

SAMPLE_WARNING = "Scores on the bundled sample show only that the pipeline works. They say nothing about real ads."
GUARDS = {
    **dict.fromkeys(("input_accuracy", "slot_accuracy", "own_fact_survival"), "before guards"),
    **dict.fromkeys(("write_accuracy", "fact_survival"), "after guards"),
}


def flatten(params: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in params.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, dict) and value else {prefix + key: value}
    return flat
