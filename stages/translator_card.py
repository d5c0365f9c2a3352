"""The export with its model card: models/translator/export + metrics/translator.json -> models/release/translator."""

from pathlib import Path

from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.report import card

EXPORT = Path("models/translator/export")
DATA = (
    Path("data/clean/ads"),
    Path("data/clean/generic"),
    Path("data/clean/domain"),
    Path("data/clean/terms"),
    Path("data/synthetic/back"),
    Path("data/synthetic/forward"),
)
METRICS = Path("metrics/translator.json")
RELEASE = Path("models/release/translator")


def main() -> None:
    if is_skipped(EXPORT):
        return skip("the project trained none", RELEASE)
    translator = param("translator", dict)
    params = {
        "dataset": param("dataset", str),
        "scale": param("scale", str),
        "seed": param("seed", int),
        "translator": translator,
        "own_classifier": any(param("classifier", dict).get(key) for key in ("command", "function")),
        **card.engine_settings(translator["engine"], scaled("translator", dict)),
    }
    subject = card.TRANSLATOR if param("classifier", dict)["kind"] == "german" else card.TRANSLATOR_ALONE
    card.release(subject, EXPORT, RELEASE, params, METRICS, DATA)


if __name__ == "__main__":
    run_stage(main)
