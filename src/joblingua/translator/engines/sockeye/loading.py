"""Load a stored Sockeye model as a torch module."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from joblingua.translator.training.sockeye.training import read_architecture


def load_torch_model(folder: Path, inference_only: bool) -> Any:
    """The model without dropout, on the GPU if there is one."""
    read_architecture(folder)
    warnings.filterwarnings("ignore", module=r"(sockeye|torch)\b")
    import torch
    from sockeye.constants import CONFIG_NAME, PARAMS_BEST_NAME
    from sockeye.model import SockeyeModel

    config = SockeyeModel.load_config(str(folder / CONFIG_NAME))
    config.disable_dropout()
    model = SockeyeModel(config, inference_only=inference_only)
    model.load_parameters(str(folder / PARAMS_BEST_NAME))
    return model.to("cuda" if torch.cuda.is_available() else "cpu").train(not inference_only)


def as_batch(ids: Sequence[int], model: Any) -> tuple[Any, Any]:
    """One sequence as Sockeye takes it: ids (1, length, 1), and its whole and prepended lengths (1, 2)."""
    import torch

    device = next(model.parameters()).device
    tokens = torch.tensor(ids, dtype=torch.int32, device=device)
    return tokens.view(1, -1, 1), torch.tensor([[len(ids), 0]], dtype=torch.int32, device=device)
