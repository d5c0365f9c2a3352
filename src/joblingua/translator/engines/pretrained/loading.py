"""Load a model from the hub or a folder: safetensors only, and no remote code."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from joblingua.errors import InputError

MODEL_TYPES = ("marian", "m2m_100", "mbart", "t5", "mt5")


@contextmanager
def loading(name: str) -> Iterator[None]:
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    # Marian's tokenizer asks for a package that it needs only to normalise punctuation, which it then never does.
    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
    try:
        yield
    except (InputError, BrokenPipeError):
        raise
    except Exception as error:  # tokenizers and safetensors raise bare exceptions, and the hub its HTTP library's.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"{name} cannot be loaded as a translation model: {cause} Check the name and the connection, or give a "
            "folder with the model as safetensors."
        ) from error


def load_config(name: str) -> Any:
    from transformers import AutoConfig

    with loading(name):
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
    if config.model_type not in MODEL_TYPES:
        raise InputError(f"{name} is a {config.model_type} model. Translation needs one of {', '.join(MODEL_TYPES)}.")
    return config


def load_tokenizer(name: str) -> Any:
    from transformers import AutoTokenizer

    with loading(name):
        return AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def load_network(name: str, dropout: float = 0) -> Any:
    from transformers import AutoModelForSeq2SeqLM

    config = load_config(name)
    config.update({key: dropout for key in ("dropout", "dropout_rate") if hasattr(config, key)})
    # A layer that is dropped gets no gradient, for which the other processes would wait.
    config.update({key: 0.0 for key in ("encoder_layerdrop", "decoder_layerdrop") if hasattr(config, key)})
    with loading(name):
        network = AutoModelForSeq2SeqLM.from_pretrained(
            name, config=config, dtype="float32", use_safetensors=True, trust_remote_code=False
        )
    # Marian's fixed table of positions is loaded as trainable and left out on saving, so what it learnt would be lost.
    for key, weight in network.named_parameters():
        if key in (network._keys_to_ignore_on_save or ()):
            weight.requires_grad_(False)
    return network
