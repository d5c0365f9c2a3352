"""A network with its tokenizer: from the hub, or from a folder that training wrote."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from tokenizers import Tokenizer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging as transformers_logging

from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest, write_manifest
from joblingua.ml.devices import best_device

KIND = "writer model"
FORMAT = 1
TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class TextModel:
    network: Any
    tokenizer: Tokenizer
    max_tokens: int = 128
    """Where a sample that has not ended is cut off."""

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's pieces, and the end mark."""
        encodings = self.tokenizer.encode_batch(list(texts), add_special_tokens=False)
        return [[*encoding.ids, self.network.config.eos_token_id] for encoding in encodings]


def load_seq2seq(name: str) -> tuple[Any, Any]:
    """Any pretrained encoder-decoder and its transformers tokenizer, by hub name or folder."""
    with _loading(name):
        network = AutoModelForSeq2SeqLM.from_pretrained(
            name, dtype="float32", use_safetensors=True, trust_remote_code=False
        )
        return network, AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def load_pretrained(name: str) -> TextModel:
    network, tokenizer = load_seq2seq(name)
    if network.config.model_type not in ("t5", "mt5"):
        raise InputError(f"{name} is a {network.config.model_type} model. The writer fine-tunes T5 and mT5 models.")
    return TextModel(network, tokenizer.backend_tokenizer)


def save_model(model: TextModel, folder: Path, **details: Any) -> None:
    model.network.save_pretrained(folder)
    model.tokenizer.save(str(folder / TOKENIZER))
    write_manifest(folder, KIND, FORMAT, max_tokens=model.max_tokens, **details)


def model_details(folder: Path) -> dict[str, Any]:
    return read_manifest(folder, KIND, FORMAT)


def load_model(folder: Path) -> TextModel:
    """A model that `save_model` wrote, on the GPU if there is one."""
    manifest = model_details(folder)
    with _loading(str(folder)):
        network = AutoModelForSeq2SeqLM.from_pretrained(folder, use_safetensors=True, trust_remote_code=False)
        # Parsed here first, since the tokenizers library raises a bare Exception.
        tokenizer = Tokenizer.from_str(json.dumps(json.loads((folder / TOKENIZER).read_text(encoding="utf-8"))))
    return TextModel(network.to(best_device()), tokenizer, manifest["max_tokens"])


@contextmanager
def _loading(name: str) -> Iterator[None]:
    # T5 1.1 and mT5 keep an output layer of their own, which transformers loads rightly but warns of.
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{name} cannot be loaded as a text-to-text model: {cause}") from error
