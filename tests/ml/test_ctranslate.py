import logging
import shutil

import ctranslate2
import pytest

from joblingua.ml import ctranslate

NAME = "libjoblingua-stand-in.so.12"


@pytest.fixture
def gpu(monkeypatch):
    """A GPU, and no cuBLAS on the library path."""
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate, "CUBLAS", NAME)
    ctranslate.inference_device.cache_clear()
    yield
    ctranslate.inference_device.cache_clear()


def test_without_cublas_the_cpu_is_used_and_the_package_is_named(gpu, caplog):
    with caplog.at_level(logging.WARNING):
        assert ctranslate.inference_device() == "cpu"
    assert "pip install nvidia-cublas-cu12" in caplog.text


def test_cublas_is_found_where_pip_puts_it(gpu, tmp_path, monkeypatch):
    from markupsafe import _speedups  # Any shared library will do.

    library, record = tmp_path / "nvidia/cublas/lib" / NAME, tmp_path / "nvidia_cublas_cu12-12.9.dist-info/RECORD"
    for file in (library, record):
        file.parent.mkdir(parents=True)
    shutil.copy(_speedups.__file__, library)
    record.write_text(f"nvidia/cublas/lib/{NAME},,\n")
    record.with_name("METADATA").write_text("Name: nvidia-cublas-cu12\nVersion: 12.9\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert ctranslate.inference_device() == "cuda"


def test_a_device_without_int8_takes_float32(monkeypatch):
    monkeypatch.setattr(ctranslate2, "get_supported_compute_types", lambda device: {"float32", "float16"})
    assert ctranslate.compute_type(int8=True) == "float32"
