"""A sentence encoder: texts in, unit-length vectors out. It runs through CTranslate2, without torch."""

import hashlib
import json
import logging
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from joblingua.errors import InputError
from joblingua.ml import encoder_conversion
from joblingua.ml.cache import cache_folder, cached_folder, model_identity
from joblingua.ml.ctranslate import compute_type, cpu_threads, inference_device

log = logging.getLogger(__name__)

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FORMAT = 1
IDENTITY = "identity.txt"
TOKENS = 128
BATCH_TOKENS = {"cpu": 1024, "cuda": 16384}
CHARACTERS_FOR_EACH_TOKEN = 10
"""More than any text has on average. A long text is cut by this before it is tokenised."""


class Encoder:
    """A sentence-transformers model, by its hub name or folder. It is converted and opened on first use."""

    def __init__(self, name: str | Path = DEFAULT_ENCODER) -> None:
        self.name = str(Path(name).absolute()) if Path(name).is_dir() else str(name)
        self.identity = _identity(self.name)
        """Changes when the vectors do. A converted copy has its original's."""

    @property
    def dimensions(self) -> int:
        return int(self._details["dimensions"])

    def __call__(self, texts: Sequence[str], tokens: int = TOKENS) -> np.ndarray:
        """A float32 row for each text, from its first `tokens` tokens. The product of two rows is their cosine."""
        tokens = min(tokens, self._details["tokens"])
        # Texts of one length need no padding, so none is slower, or gets another vector, for its neighbours.
        by_length: defaultdict[int, dict[tuple[int, ...], list[int]]] = defaultdict(dict)
        for place, text in enumerate(texts):
            ids = self._ids(text, tokens)
            by_length[len(ids)].setdefault(ids, []).append(place)
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        for length, places in by_length.items():
            distinct, size = list(places), max(1, BATCH_TOKENS[inference_device()] // length)
            for start in range(0, len(distinct), size):
                batch = distinct[start : start + size]
                for ids, vector in zip(batch, self._pooled(batch), strict=True):
                    vectors[places[ids]] = vector
        return vectors

    def _ids(self, text: str, tokens: int) -> tuple[int, ...]:
        start = text[: tokens * CHARACTERS_FOR_EACH_TOKEN].encode(errors="ignore").decode()
        encoding = self._tokenizer.encode(start, add_special_tokens=False)
        encoding.truncate(max(1, tokens - self._tokenizer.num_special_tokens_to_add(False)))
        return tuple(self._tokenizer.post_process(encoding).ids) or (0,)

    def _pooled(self, batch: list[tuple[int, ...]]) -> np.ndarray:
        import ctranslate2

        output = self._model.forward_batch([list(ids) for ids in batch]).last_hidden_state
        if inference_device() != "cpu":
            output = output.to_device(ctranslate2.Device.cpu)
        states = np.array(output)  # texts, tokens, dimensions
        pooled = states[:, 0] if self._details["pooling"] == "first" else states.mean(axis=1)
        return pooled / np.linalg.norm(pooled, axis=1, keepdims=True).clip(1e-9)

    @cached_property
    def folder(self) -> Path:
        """The converted model. A copy of this folder is an encoder too, and needs neither the hub nor torch."""
        if (Path(self.name) / encoder_conversion.DETAILS).is_file():
            return Path(self.name)
        return cached_folder("encoders", f"{self.identity}-{version('ctranslate2')}", partial(_convert, self.name))

    @cached_property
    def _details(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / encoder_conversion.DETAILS).read_text(encoding="utf-8")))

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.folder / encoder_conversion.TOKENIZER))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def _model(self) -> Any:
        import ctranslate2

        device, threads = inference_device(), cpu_threads()
        return ctranslate2.Encoder(str(self.folder), device, compute_type=compute_type(True), intra_threads=threads)


def open_encoder(name: str | Path | None = None) -> Encoder:
    """The named encoder, or JOBLINGUA_ENCODER, or the default. Its users in one process share the weights."""
    encoder = Encoder(name or os.environ.get("JOBLINGUA_ENCODER") or DEFAULT_ENCODER)
    return _shared(encoder.name, encoder.identity, cache_folder("encoders"))


@lru_cache(maxsize=2)
def _shared(name: str, *_: object) -> Encoder:
    return Encoder(name)


def _identity(name: str) -> str:
    with suppress(OSError):
        return (Path(name) / IDENTITY).read_text(encoding="utf-8")
    return hashlib.sha256(f"{model_identity(name)} {FORMAT}".encode()).hexdigest()[:16]


def _convert(name: str, folder: Path) -> None:
    """In a process of its own, which gives the memory of torch and of the full weights back."""
    log.info("Fetching and converting the encoder %s, once, into %s.", name, cache_folder("encoders"))
    command = [sys.executable, "-P", "-m", encoder_conversion.__name__, name, str(folder)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment, check=False)
    if done.returncode:
        cause = (
            done.stdout.decode(errors="replace").strip() or f"Converting {name} ended with status {done.returncode}."
        )
        raise InputError(f"{cause} A sentence-transformers folder can be given as --encoder or JOBLINGUA_ENCODER.")
    (folder / IDENTITY).write_text(_identity(name), encoding="utf-8")
