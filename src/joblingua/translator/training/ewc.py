"""Elastic Weight Consolidation (thesis, section 5.2.4): weights that the generic text relies on resist change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Consolidation:
    """The penalty `weight / 2 * sum(fisher * (parameter - anchor) ** 2)`. Both mappings hold tensors by name."""

    anchor: Mapping[str, Any]
    fisher: Mapping[str, Any]
    weight: float

    @classmethod
    def around(cls, model: Any, losses: Iterable[Any], weight: float) -> "Consolidation":
        """Anchor a model where it is, with the Fisher information of its `losses` on single generic examples."""
        parameters = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
        anchor = {name: parameter.detach().clone() for name, parameter in parameters.items()}
        return cls(anchor, empirical_fisher(parameters, losses), weight)

    def penalty(self, parameters: Mapping[str, Any]) -> Any:
        terms = (fisher * (parameters[name] - self.anchor[name]) ** 2 for name, fisher in self.fisher.items())
        return self.weight / 2 * sum(term.sum() for term in terms)

    def add_gradients(self, model: Any) -> None:
        """Call this after a backward pass. It is the same in every process, so it needs no averaging across them."""
        import torch

        parameters = {name: parameter for name, parameter in model.named_parameters() if name in self.fisher}
        gradients = torch.autograd.grad(self.penalty(parameters), list(parameters.values()))
        for parameter, gradient in zip(parameters.values(), gradients, strict=True):
            parameter.grad += gradient

    def save(self, file: Path) -> None:
        from safetensors.torch import save_file

        parts = {"anchor": self.anchor, "fisher": self.fisher}
        tensors = {f"{part}/{name}": tensor for part, named in parts.items() for name, tensor in named.items()}
        save_file(tensors, file, {"weight": repr(self.weight)})

    @classmethod
    def load(cls, file: Path, device: Any) -> "Consolidation":
        from safetensors import safe_open

        parts: dict[str, dict[str, Any]] = {"anchor": {}, "fisher": {}}
        with safe_open(file, "pt") as stored:
            for key in stored.keys():  # noqa: SIM118 - It is no mapping.
                part, _, name = key.partition("/")
                parts[part][name] = stored.get_tensor(key).to(device)
            return cls(parts["anchor"], parts["fisher"], float(stored.metadata()["weight"]))


def empirical_fisher(parameters: Mapping[str, Any], losses: Iterable[Any]) -> dict[str, Any]:
    """The mean of the squared gradients of single examples' losses."""
    import torch

    totals = {name: torch.zeros_like(parameter) for name, parameter in parameters.items()}
    count = 0
    for loss in losses:
        count += 1
        for total, gradient in zip(totals.values(), torch.autograd.grad(loss, list(parameters.values())), strict=True):
            total.addcmul_(gradient, gradient)
    return {name: total / count for name, total in totals.items()}
