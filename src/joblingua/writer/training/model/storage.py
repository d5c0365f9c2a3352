"""A network with its tokenizer: from the hub, or from a folder that training wrote."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest, write_manifest
from joblingua.ml.devices import best_device
from joblingua.ml.weights import ModelSource

KIND = "writer model"
FORMAT = 1
TOKENIZER = "tokenizer.json"
PURPOSE = "a text-to-text model"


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
    source = ModelSource(name, PURPOSE)
    return source.network(), source.tokenizer()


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
    source = ModelSource(str(folder), PURPOSE)
    network = source.network()
    with source.loading():
        tokenizer = Tokenizer.from_buffer((folder / TOKENIZER).read_bytes())
    return TextModel(network.to(best_device()), tokenizer, manifest["max_tokens"])
