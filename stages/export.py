"""Export the variant's last model to CTranslate2: -> models/translator/export."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.stage import is_skipped, last_made, run_stage, skip
from joblingua.pipeline.translator_params import packaging_params
from joblingua.translator.sockeye.export import export_model

BPE = Path("models/translator/bpe")
TRUECASERS = Path("models/translator/truecasers")
BASE = Path("models/translator/base")
ADAPTED = Path("models/translator/adapted")
READAPTED = Path("models/translator/readapted")
EXPORT = Path("models/translator/export")


def main() -> None:
    if is_skipped(BASE):
        return skip("the data set has no parallel text", EXPORT)
    model = last_made(BASE, ADAPTED, READAPTED)
    with new_folder(EXPORT) as draft:
        export_model(model, packaging_params(BPE, TRUECASERS, adapted=model != BASE), draft)


if __name__ == "__main__":
    run_stage(main)
