"""Load a translation model into transformers, to convert or to fine-tune it."""

from contextlib import AbstractContextManager
from typing import Any

from joblingua.errors import InputError
from joblingua.ml.weights import ModelSource

MODEL_TYPES = ("marian", "m2m_100", "mbart", "t5", "mt5")
PURPOSE = "a translation model"


def loading(name: str) -> AbstractContextManager[None]:
    return ModelSource(name, PURPOSE).loading()


def load_config(name: str) -> Any:
    config = ModelSource(name, PURPOSE).config()
    if config.model_type not in MODEL_TYPES:
        raise InputError(f"{name} is a {config.model_type} model. Translation needs one of {', '.join(MODEL_TYPES)}.")
    return config


def load_tokenizer(name: str) -> Any:
    return ModelSource(name, PURPOSE).tokenizer()


def load_network(name: str, dropout: float = 0) -> Any:
    config = load_config(name)
    config.update({key: dropout for key in ("dropout", "dropout_rate") if hasattr(config, key)})
    # A layer that is dropped gets no gradient, for which the other processes would wait.
    config.update({key: 0.0 for key in ("encoder_layerdrop", "decoder_layerdrop") if hasattr(config, key)})
    network = ModelSource(name, PURPOSE).network(config=config)
    # Marian's fixed table of positions is loaded as trainable and left out on saving, so what it learnt would be lost.
    for key, weight in network.named_parameters():
        if key in (network._keys_to_ignore_on_save or ()):
            weight.requires_grad_(False)
    return network
