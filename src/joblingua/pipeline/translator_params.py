"""Params that several of the translator's stages read as one value."""

from pathlib import Path

from joblingua.pipeline.params import param, scaled
from joblingua.translator.adaptation import Mix
from joblingua.translator.engine import Decoding
from joblingua.translator.sockeye.export import Packaging


def mix_params() -> Mix:
    return Mix(
        concatenate=param("translator.concatenate", bool),
        oversampling=param("translator.oversampling", int),
        train_on_terms=param("translator.train_on_terms", bool),
    )


def packaging_params(bpe: Path, truecasers: Path, adapted: bool) -> Packaging:
    """Only an `adapted` model has seen `<seg>`."""
    return Packaging(
        bpe=bpe,
        truecasers=truecasers,
        languages=param("translator.languages", list[str]),
        decoding=scaled("translator.decoding", Decoding),
        concatenates=adapted and param("translator.concatenate", bool),
        dataset=param("dataset", str),
    )
