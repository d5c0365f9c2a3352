"""Params that the stages which export a translator read as one value."""

from pathlib import Path

from joblingua.pipeline.params import param, scaled
from joblingua.translator.engines.interface import Decoding
from joblingua.translator.engines.packaging import Packaging


def packaging_params(bpe: Path, truecasers: Path, adapted: bool, teacher: bool = False) -> Packaging:
    """Only an `adapted` model has seen `<seg>`."""
    sockeye = param("translator.engine", str) == "sockeye"
    return Packaging(
        bpe=bpe,
        truecasers=truecasers,
        languages=param("translator.languages", list[str]),
        decoding=scaled("translator.decoding", Decoding)
        if sockeye
        else scaled("translator.pretrained.decoding", Decoding),
        concatenates=adapted and param("translator.concatenate", bool),
        dataset=param("dataset", str),
        both_ways=teacher,
    )
