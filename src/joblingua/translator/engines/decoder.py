"""Tokens to tokens by CTranslate2, for either engine."""

import ctypes
import logging
import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from cachetools import LRUCache

from joblingua.translator.engines.interface import Decoding

log = logging.getLogger(__name__)

BATCH_SEGMENTS = 64
REMEMBERED_SEGMENTS = 50_000
CUBLAS = "cublas64_12.dll" if os.name == "nt" else "libcublas.so.12"


class Decoder:
    """A converted model. It writes none of the tokens in `never`, and at most `longest(input tokens)` tokens."""

    def __init__(self, folder: Path, decoding: Decoding, never: Sequence[str], longest: Callable[[int], int]) -> None:
        import ctranslate2

        precision = "int8" if decoding.int8 else "float32"
        self._model = ctranslate2.Translator(str(folder), compute_type=precision, **_hardware())
        self._decoding, self._never, self._longest = decoding, [[token] for token in never], longest

    def decode(self, inputs: Sequence[list[str]], prefix: Sequence[str] = ()) -> list[list[str]]:
        """A batch holds inputs of one rounded length, so that no output's limit depends on its neighbours."""
        by_length: defaultdict[int, list[int]] = defaultdict(list)
        for index, tokens in enumerate(inputs):
            by_length[rounded_length(len(tokens))].append(index)
        outputs: dict[int, Any] = {}
        for length, indices in by_length.items():
            results = self._model.translate_batch(
                [inputs[index] for index in indices],
                target_prefix=[list(prefix)] * len(indices) if prefix else None,
                max_batch_size=BATCH_SEGMENTS,
                beam_size=self._decoding.beam,
                no_repeat_ngram_size=self._decoding.no_repeat,
                suppress_sequences=self._never,
                disable_unk=True,
                max_input_length=0,
                asynchronous=True,
                max_decoding_length=self._longest(length),
            )
            outputs.update(zip(indices, results, strict=True))
        return [outputs[index].result().hypotheses[0][len(prefix) :] for index in range(len(inputs))]


class DecodingEngine(ABC):
    """The part of an `Engine` that decodes a repeated segment once, also from one call to the next."""

    def __init__(self) -> None:
        self._remembered: LRUCache[tuple[str, str, str], str] = LRUCache(REMEMBERED_SEGMENTS)

    def translate(self, segments: Sequence[str], source: str, target: str) -> list[str]:
        texts = {segment: self._remembered.get((segment, source, target)) for segment in segments}
        inputs = {segment: self.inputs(segment, source, target) for segment, text in texts.items() if text is None}
        parts = [part for segment_parts in inputs.values() for part in segment_parts]
        outputs = iter(self.decode(parts, source, target) if parts else ())
        for segment, segment_parts in inputs.items():
            text = self.output(list(islice(outputs, len(segment_parts))), segment, source, target)
            texts[segment] = self._remembered[segment, source, target] = text
        return [texts[segment] or "" for segment in segments]

    @abstractmethod
    def inputs(self, segment: str, source: str, target: str) -> list[list[str]]:
        """The tokens of a segment. One too long for the model comes in parts, and is never cut."""

    @abstractmethod
    def decode(self, inputs: Sequence[list[str]], source: str, target: str) -> list[list[str]]: ...

    @abstractmethod
    def output(self, parts: Sequence[Sequence[str]], segment: str, source: str, target: str) -> str:
        """The text of a segment's translated parts."""


def rounded_length(length: int) -> int:
    """Up, by under a quarter. Long inputs are few, and batches of one exact length would be too small to be fast."""
    step = 1 << max(0, length.bit_length() - 3)
    return length + -length % step


def _hardware() -> dict[str, Any]:
    # A batch for each thread: these models' matrices are too small to share out.
    threads = os.environ.get("OMP_NUM_THREADS", "")
    cpu = {"intra_threads": 1, "inter_threads": int(threads) if threads.isdigit() else os.cpu_count() or 1}
    return {"device": "cuda"} if _can_use_gpu() else cpu


@cache
def _can_use_gpu() -> bool:
    import ctranslate2

    if not ctranslate2.get_cuda_device_count():
        return False
    try:
        ctypes.CDLL(CUBLAS)
    except OSError:
        # Its wheels are built for CUDA 12, whichever version torch brought along.
        log.warning("Decoding on the CPU: CTranslate2 needs %s on the library path to use the GPU.", CUBLAS)
        return False
    return True
