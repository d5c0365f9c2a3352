"""Export the first round's model, to make synthetic data with: -> models/translator/teacher."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, last_made, run_stage, skip
from joblingua.pipeline.translator_params import packaging_params
from joblingua.translator.sockeye.export import export_model

BPE = Path("models/translator/bpe")
TRUECASERS = Path("models/translator/truecasers")
BASE = Path("models/translator/base")
ADAPTED = Path("models/translator/adapted")
TEACHER = Path("models/translator/teacher")


def main() -> None:
    if is_skipped(BASE) or param("translator.synthetic", str) == "none":
        return skip("this variant uses no synthetic data", TEACHER)
    with new_folder(TEACHER) as draft:
        export_model(last_made(BASE, ADAPTED), packaging_params(BPE, TRUECASERS, not is_skipped(ADAPTED)), draft)


if __name__ == "__main__":
    run_stage(main)
