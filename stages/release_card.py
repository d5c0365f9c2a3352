"""The classifier, its calibration and a card, beside the released translator: -> models/release."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage
from joblingua.report import card

CLEAN_ADS = Path("data/clean/ads")
METRICS = Path("metrics/translator.json")
GERMAN = Path("models/classifier")
MULTILINGUAL = Path("models/multilingual")
CALIBRATION = Path("models/calibration")
RELEASED_CLASSIFIER = Path("models/release/classifier")
RELEASED_CALIBRATION = Path("models/release/calibration")
CARD = Path("models/release/MODEL_CARD.md")


def main() -> None:
    classifier = GERMAN if is_skipped(MULTILINGUAL) else MULTILINGUAL
    for model, released in ((classifier, RELEASED_CLASSIFIER), (CALIBRATION, RELEASED_CALIBRATION)):
        with new_folder(released) as draft:
            card.copy_model(model, draft)
    params = {
        "dataset": param("dataset", str),
        "scale": param("scale", str),
        "seed": param("seed", int),
        "classifier": param("classifier", dict),
    }
    card.write_card(card.RELEASE, CARD, params, METRICS, [CLEAN_ADS])


if __name__ == "__main__":
    run_stage(main)
