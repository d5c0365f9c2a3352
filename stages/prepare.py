"""Check the params, the data set and the models, and fingerprint each stage's code -> data/fingerprints."""

from pathlib import Path

from joblingua.classifier.own import OwnClassifier
from joblingua.files.atomic import new_folder
from joblingua.pipeline.fingerprints import fingerprint
from joblingua.pipeline.schema import check_params
from joblingua.pipeline.stage import run_stage

FINGERPRINTS = Path("data/fingerprints")


def main() -> None:
    params = check_params()
    own_classifier = OwnClassifier(params.classifier, Path()).fingerprint()
    with new_folder(FINGERPRINTS) as draft:
        (draft / "own_classifier").write_text(own_classifier, encoding="utf-8")
        for script in Path(__file__).parent.glob("*.py"):
            if not script.samefile(__file__):
                (draft / script.stem).write_text(fingerprint(script), encoding="utf-8")


if __name__ == "__main__":
    run_stage(main)
