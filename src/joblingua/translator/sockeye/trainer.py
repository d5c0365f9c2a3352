"""Sockeye's training loop, with bfloat16, a stop on a loss that is not finite, and a hook for a penalty."""

from collections.abc import Callable
from typing import Any

import torch
from sockeye.training import EarlyStoppingTrainer, ModelWithLoss
from torch.nn.attention import SDPBackend, sdpa_kernel

from joblingua.errors import TrainingError


def has_fast_bfloat16(device: Any) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


class Trainer(EarlyStoppingTrainer):
    """`add_gradients` is called with the model after each backward pass."""

    def __init__(self, add_gradients: Callable[[Any], None] | None, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._add_gradients = add_gradients
        self._bfloat16 = has_fast_bfloat16(self.device)
        # On sentences, the CPU's fused attention is the slower one, and cuDNN's compiles anew for every batch shape.
        self._attention = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
        # Sockeye's traced copy of the model has its types fixed, so autocast needs the plain one.
        self.model_object = ModelWithLoss(self.sockeye_model, self.loss_functions)

    def _forward_backward(self, batch: Any, is_update_batch: bool = True) -> tuple[Any, Any]:
        batch = batch.load(device=self.device)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._bfloat16), sdpa_kernel(self._attention):
            total, losses, samples = self.model_object(
                batch.source, batch.source_length, batch.target, batch.target_length, batch.labels
            )
        if not torch.isfinite(total):
            raise TrainingError(
                f"The translator's loss is {total.item()} at update {self.state.updates}, so no model was saved. "
                "Lower the learning rate."
            )
        total.backward()
        if self._add_gradients:
            self._add_gradients(self.sockeye_model)
        return losses, samples
