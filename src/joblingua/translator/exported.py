"""Decode with a model that was exported to CTranslate2. Needs neither Sockeye nor torch."""

import ctypes
import logging
import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from joblingua.errors import InputError
from joblingua.files.manifest import read_manifest
from joblingua.translator.engine import Decoding
from joblingua.translator.inputs import ModelText
from joblingua.translator.subwords import SOCKEYE_TOKENS, language_tag

log = logging.getLogger(__name__)

KIND, FORMAT = "translation model", 1
BATCH_SEGMENTS = 32
CUBLAS = "cublas64_12.dll" if os.name == "nt" else "libcublas.so.12"


class ExportedEngine:
    """An `Engine` on the folder that the export stage wrote. `beam` overrides the one stored there."""

    def __init__(self, folder: Path, beam: int | None = None) -> None:
        import ctranslate2

        self.folder = folder
        self.manifest = read_manifest(folder, KIND, FORMAT)
        try:
            for name, size in self.manifest["sizes"].items():
                if (folder / name).stat().st_size != size:
                    raise ValueError(f"{name} is not the {size} bytes that were exported")
            self.languages: list[str] = self.manifest["languages"]
            stored = self.manifest["decoding"]
            self.decoding = Decoding(**{**stored, "beam": beam or stored["beam"]})
            self.text = ModelText(folder, self.manifest["max_tokens"])
            self._concatenates: bool = self.manifest["concatenates"]
            self._model = ctranslate2.Translator(
                str(folder), compute_type="int8" if self.decoding.int8 else "float32", **_hardware()
            )
        except (OSError, ValueError, KeyError, TypeError, RuntimeError) as error:
            raise InputError(f"{folder}: the translation model is damaged ({error}). Export it again.") from error
        never = [*SOCKEYE_TOKENS[:3], *map(language_tag, ["de", *self.languages])]
        self._never = [[token] for token in never]

    def translate(self, segments: Sequence[str], source: str, target: str) -> list[str]:
        inputs = {segment: self.text.inputs(segment, source, target) for segment in dict.fromkeys(segments)}
        outputs = iter(self.decode([part for parts in inputs.values() for part in parts]))
        texts = {
            segment: self.text.output(list(islice(outputs, len(parts))), segment) for segment, parts in inputs.items()
        }
        return [texts[segment] for segment in segments]

    def joins(self, joined: str, source: str) -> bool:
        return self._concatenates and len(self.text.inputs(joined, source, "de")) == 1

    def decode(self, inputs: Sequence[list[str]]) -> list[list[str]]:
        """Tokens to tokens. A batch holds inputs of one length, so a translation does not depend on its neighbours."""
        outputs: dict[int, Any] = {}
        for length in sorted(set(map(len, inputs))):
            indices = [index for index, tokens in enumerate(inputs) if len(tokens) == length]
            results = self._model.translate_batch(
                [inputs[index] for index in indices],
                max_batch_size=BATCH_SEGMENTS,
                beam_size=self.decoding.beam,
                no_repeat_ngram_size=self.decoding.no_repeat,
                suppress_sequences=self._never,
                max_input_length=0,
                asynchronous=True,
                max_decoding_length=self.text.longest_output(length),
            )
            outputs.update(zip(indices, results, strict=True))
        return [outputs[index].result().hypotheses[0] for index in range(len(inputs))]


def _hardware() -> dict[str, Any]:
    import ctranslate2

    # A batch for each thread: these models' matrices are too small to share out.
    threads = os.environ.get("OMP_NUM_THREADS", "")
    cpu = {"intra_threads": 1, "inter_threads": int(threads) if threads.isdigit() else os.cpu_count() or 1}
    if not ctranslate2.get_cuda_device_count():
        return cpu
    try:
        ctypes.CDLL(CUBLAS)
    except OSError:
        # Its wheels are built for CUDA 12, whichever version torch brought along.
        log.warning("Decoding on the CPU: CTranslate2 needs %s on the library path to use the GPU.", CUBLAS)
        return cpu
    return {"device": "cuda"}
