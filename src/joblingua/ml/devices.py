"""Where a model runs, and in which precision it trains."""

from contextlib import AbstractContextManager
from typing import Any


def best_device() -> Any:
    import torch

    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: Any) -> bool:
    import torch

    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def mixed_precision(device: Any) -> AbstractContextManager[None]:
    """bf16 where the hardware has it, fp32 elsewhere. Never fp16, in which mT5 overflows."""
    import torch

    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=has_fast_bfloat16(device))
