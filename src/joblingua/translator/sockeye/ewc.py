"""Elastic Weight Consolidation (thesis, section 5.2.4): weights that the generic text relies on resist change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from joblingua.translator.pairs import Example
from joblingua.translator.sockeye.loading import as_batch, load_torch_model
from joblingua.translator.sockeye.training import read_architecture
from joblingua.translator.subwords import Subwords, language_tag


@dataclass(frozen=True)
class Consolidation:
    """The penalty `weight / 2 * sum(fisher * (parameter - anchor) ** 2)`. Both mappings hold tensors by name."""

    anchor: Mapping[str, Any]
    fisher: Mapping[str, Any]
    weight: float

    def penalty(self, parameters: Mapping[str, Any]) -> Any:
        terms = (fisher * (parameters[name] - self.anchor[name]) ** 2 for name, fisher in self.fisher.items())
        return self.weight / 2 * sum(term.sum() for term in terms)

    def add_gradients(self, model: Any) -> None:
        self.penalty(dict(model.named_parameters())).backward()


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


def consolidate(base: Path, bpe: Path, examples: Iterable[Example], weight: float) -> Consolidation:
    """Anchor the base model, with the Fisher information of generic `examples`."""
    import torch

    # Training mode: saved files and eval() interleave the key and value weights, which would misplace the Fisher.
    model = load_torch_model(base, inference_only=False)
    subwords, longest = Subwords(bpe), read_architecture(base).max_tokens

    def batch(tokens: list[str]) -> tuple[Any, Any]:
        return as_batch([subwords.vocabulary.get(token, subwords.vocabulary["<unk>"]) for token in tokens], model)

    def loss(example: Example) -> Any:
        source = [language_tag(example.target_language), *subwords.encode(example.source)][:longest]
        target = subwords.encode(example.target)[:longest]
        logits = model(*batch([*source, "</s>"]), *batch(["<s>", *target]))["logits"]  # (1, length, vocabulary)
        return torch.nn.functional.cross_entropy(logits[0], batch([*target, "</s>"])[0].flatten().long())

    parameters = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
    anchor = {name: parameter.detach().clone() for name, parameter in parameters.items()}
    return Consolidation(anchor, empirical_fisher(parameters, map(loss, examples)), weight)
