"""Tokens to tokens by CTranslate2, for either engine."""

import ctypes
import logging
import math
import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from copy import copy
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Self

from cachetools import LRUCache

from joblingua.translator.engines.interface import Decoding

log = logging.getLogger(__name__)

# Input tokens times the beam. On a CPU, a batch should end within about a second of a Ctrl-C.
BATCH_TOKENS = {"cpu": 1536, "cuda": 32_768}
BATCH_SEGMENTS = 512
WAKE_SECONDS = 0.1
REMEMBERED_SEGMENTS = 50_000
CUBLAS = "cublas64_12.dll" if os.name == "nt" else "libcublas.so.12"


class Decoder:
    """A converted model. It writes none of the tokens in `never`, and at most `longest(input tokens)` tokens."""

    def __init__(self, folder: Path, decoding: Decoding, never: Sequence[str], longest: Callable[[int], int]) -> None:
        import ctranslate2

        precision = "int8" if decoding.int8 else "float32"
        self._model = ctranslate2.Translator(str(folder), compute_type=precision, **_hardware())
        self._decoding, self._never, self._longest = decoding, [[token] for token in never], longest
        self._batch_tokens = BATCH_TOKENS[self._model.device]

    def decode(
        self, inputs: Sequence[list[str]], prefix: Sequence[str] = (), beam: int | None = None
    ) -> list[list[str]]:
        beam = beam or self._decoding.beam
        batches = list(_batches(inputs, self._batch_tokens // beam))
        outputs: dict[int, list[str]] = {}
        # Python hears no Ctrl-C inside CTranslate2, so this thread only waits, and drops the batches not yet begun.
        pool = ThreadPoolExecutor(self._model.num_translators)
        try:
            futures = [pool.submit(self._search, [inputs[i] for i in batch], prefix, beam) for batch in batches]
            for batch, future in zip(batches, futures, strict=True):
                while not wait([future], timeout=WAKE_SECONDS).done:
                    pass
                outputs.update(zip(batch, future.result(), strict=True))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return [outputs[index] for index in range(len(inputs))]

    def _search(self, batch: list[list[str]], prefix: Sequence[str], beam: int) -> list[list[str]]:
        results = self._model.translate_batch(
            batch,
            target_prefix=[list(prefix)] * len(batch) if prefix else None,
            beam_size=beam,
            no_repeat_ngram_size=self._decoding.no_repeat,
            suppress_sequences=self._never,
            disable_unk=True,
            max_input_length=0,
            max_decoding_length=self._longest(rounded_length(len(batch[0]))),
        )
        return [result.hypotheses[0][len(prefix) :] for result in results]


def _batches(inputs: Sequence[list[str]], tokens: int) -> Iterator[list[int]]:
    """Places in `inputs`. A batch holds one rounded length, so that no output's limit depends on its neighbours."""
    by_length: defaultdict[int, list[int]] = defaultdict(list)
    for index, input_tokens in enumerate(inputs):
        by_length[rounded_length(len(input_tokens))].append(index)
    # The longest first, so that no thread is left alone with a slow batch at the end.
    for length, indices in sorted(by_length.items(), reverse=True):
        size = max(1, min(BATCH_SEGMENTS, tokens // max(1, length)))
        count = math.ceil(len(indices) / size)
        yield from (indices[start::count] for start in range(count))


class DecodingEngine(ABC):
    """The part of an `Engine` that decodes a repeated segment once, also from one call to the next."""

    decoding: Decoding

    def __init__(self) -> None:
        self._remembered: LRUCache[tuple[str, str, str], str] = LRUCache(REMEMBERED_SEGMENTS)
        self._with_beam: dict[int, Self] = {}

    def with_beam(self, beam: int) -> Self:
        """The same loaded models, searched with another beam. This engine stays as it is."""
        if beam == self.decoding.beam:
            return self
        if beam not in self._with_beam:
            other = self._with_beam[beam] = copy(self)
            other.decoding = self.decoding.but(beam)
            other._remembered = LRUCache(REMEMBERED_SEGMENTS)
        return self._with_beam[beam]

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
