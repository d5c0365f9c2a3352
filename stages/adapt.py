"""Adapt the base model to in-domain text: models/translator/base + data/clean -> models/translator/adapted."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.resuming import training_folder
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.pipeline.translator_params import adapter_params
from joblingua.translator.training.adaptation import Adaptation, Corpora
from joblingua.translator.training.sockeye.options import AdaptationTraining

CODE = Path("data/fingerprints/adapt")
GENERIC = Path("data/clean/generic")
DOMAIN = Path("data/clean/domain")
TERMS = Path("data/clean/terms")
BPE = Path("models/translator/bpe")
BASE = Path("models/translator/base")
ADAPTED = Path("models/translator/adapted")


def main() -> None:
    method = param("translator.adaptation", Adaptation)
    if is_skipped(BASE) or method == "none":
        return skip("this variant adapts no model", ADAPTED)
    ratio, training = param("translator.generic_ratio", float), scaled("translator.adapt", AdaptationTraining)
    adapter = adapter_params(BASE, BPE, Corpora.read(GENERIC, DOMAIN, TERMS), training)
    params = [method, ratio, *adapter.params]
    with (
        training_folder("adapt", params, [Path(__file__), CODE, BASE, GENERIC, DOMAIN, TERMS]) as work,
        new_folder(ADAPTED) as draft,
    ):
        write_counts(draft, examples=adapter.train(method, adapter.first_round(method, ratio), work, draft))


if __name__ == "__main__":
    run_stage(main)
