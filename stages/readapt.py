"""Adapt the base model again, with synthetic pairs: data/synthetic + data/clean -> models/translator/readapted."""

from itertools import chain
from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.resuming import training_folder
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.pipeline.translator_params import adapter_params
from joblingua.translator.corpora.pairs import StoredPairs
from joblingua.translator.training.adaptation import Corpora, Readaptation
from joblingua.translator.training.sockeye.options import AdaptationTraining

CODE = Path("data/fingerprints/readapt")
GENERIC = Path("data/clean/generic")
DOMAIN = Path("data/clean/domain")
TERMS = Path("data/clean/terms")
BPE = Path("models/translator/bpe")
BASE = Path("models/translator/base")
READAPTED = Path("models/translator/readapted")
BACK = Path("data/synthetic/back")
FORWARD = Path("data/synthetic/forward")


def main() -> None:
    if is_skipped(BACK):
        return skip("this variant uses no synthetic data", READAPTED)
    method, share = param("translator.readaptation", Readaptation), param("translator.generic_share", float)
    training = scaled("translator.readapt", AdaptationTraining)
    adapter = adapter_params(BASE, BPE, Corpora.read(GENERIC, DOMAIN, TERMS), training, last_round=True)
    pairs = adapter.synthetic_round(method, chain(StoredPairs(BACK), StoredPairs(FORWARD)), share)
    params = [method, share, *adapter.params]
    with (
        training_folder("readapt", params, [Path(__file__), CODE, BASE, GENERIC, DOMAIN, TERMS, BACK, FORWARD]) as work,
        new_folder(READAPTED) as draft,
    ):
        write_counts(draft, examples=adapter.train(method, pairs, work, draft))


if __name__ == "__main__":
    run_stage(main)
