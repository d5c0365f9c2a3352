"""Params that several of the translator's stages read as one value."""

from pathlib import Path

from joblingua.pipeline.params import param, scaled
from joblingua.translator.training.adaptation import Adapter, Corpora, Mix, Start
from joblingua.translator.training.pretrained.adapting import PretrainedStart
from joblingua.translator.training.pretrained.settings import FineTuning
from joblingua.translator.training.sockeye.adapting import SockeyeStart
from joblingua.translator.training.sockeye.options import AdaptationTraining


def adapter_params(
    base: Path, bpe: Path, corpora: Corpora, sockeye: AdaptationTraining, last_round: bool = False
) -> Adapter:
    """`sockeye` is how that engine trains in this round. The `last_round` on synthetic data is into German only."""
    seed, processes = param("seed", int), scaled("translator.processes", int)
    start: Start = SockeyeStart(base, bpe, sockeye, seed, processes)
    if param("translator.engine", str) == "pretrained":
        tuning = scaled("translator.pretrained.adapt", FineTuning)
        tuning = tuning.model_copy(update={"from_german_share": 0} if last_round else {})
        start = PretrainedStart(base, tuning, seed, processes)
    mix = Mix(
        concatenate=param("translator.concatenate", bool),
        oversampling=param("translator.oversampling", int),
        train_on_terms=param("translator.train_on_terms", bool),
    )
    return Adapter(start, corpora, mix)
