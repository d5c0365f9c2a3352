"""Where CTranslate2 runs, and in which precision. Nothing here imports torch."""

import ctypes
import logging
import os
from contextlib import suppress
from functools import cache
from importlib import metadata

log = logging.getLogger(__name__)

CUBLAS = "cublas64_12.dll" if os.name == "nt" else "libcublas.so.12"
CUBLAS_PACKAGE = "nvidia-cublas-cu12"


@cache
def inference_device() -> str:
    """`cuda` if there is a GPU that CTranslate2 can use, and otherwise `cpu`."""
    import ctranslate2

    if not ctranslate2.get_cuda_device_count():
        return "cpu"
    if not load_cublas():
        log.warning("Running on the CPU: the GPU needs %s. Get it with `pip install %s`.", CUBLAS, CUBLAS_PACKAGE)
        return "cpu"
    return "cuda"


def load_cublas() -> bool:
    """CTranslate2's wheels need CUDA 12's, whichever version torch brought along, and ask for it by name alone.

    pip puts it outside the library path, but a library that is loaded already is found by its name.
    """
    places = [CUBLAS]
    with suppress(metadata.PackageNotFoundError):
        places += [str(file.locate()) for file in metadata.files(CUBLAS_PACKAGE) or () if file.name == CUBLAS]
    for place in places:
        with suppress(OSError):
            ctypes.CDLL(place)
            return True
    return False


def compute_type(int8: bool) -> str:
    """Some GPUs lack int8, and take float32."""
    import ctranslate2

    return "int8" if int8 and "int8" in ctranslate2.get_supported_compute_types(inference_device()) else "float32"


def cpu_threads() -> int:
    """`OMP_NUM_THREADS`, or else the cores that this process may use."""
    threads = os.environ.get("OMP_NUM_THREADS", "")
    if threads.isdigit() and int(threads):
        return int(threads)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
