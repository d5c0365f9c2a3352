"""What a trained model of either engine says of its training."""

import json
from pathlib import Path
from typing import Any

from joblingua.files.manifest import MANIFEST

CURVE = "curve.json"


def read_curve(model: Path) -> list[dict[str, Any]]:
    """The perplexities at each checkpoint of the run that made a model. A pretrained base has none."""
    return list(json.loads((model / CURVE).read_text(encoding="utf-8"))) if (model / CURVE).exists() else []


def read_perplexity(model: Path) -> dict[str, float]:
    """A model's perplexity on generic dev text as a metric, if it was measured. It rises as adaptation forgets."""
    manifest = json.loads((model / MANIFEST).read_text(encoding="utf-8"))
    return {key: manifest[key] for key in manifest.keys() & {"generic_perplexity"}}
