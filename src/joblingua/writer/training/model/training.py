"""Fine-tune with Adafactor (Appendix B of the paper), keep the best epoch, and resume after a kill."""

import logging
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers.optimization import Adafactor

from joblingua.errors import TrainingError
from joblingua.files.atomic import new_file, write_json
from joblingua.ml.devices import best_device, mixed_precision
from joblingua.progress import Progress
from joblingua.writer.training.model.sampling import pad
from joblingua.writer.training.model.settings import CURVE, TrainingSettings
from joblingua.writer.training.model.storage import TextModel, load_pretrained, save_model
from joblingua.writer.training.model.vocabulary import fit_vocabulary

log = logging.getLogger(__name__)

STATE = "state.pt"
IGNORED = -100
POOL_BATCHES = 8

Encoded = tuple[list[int], list[int]]


@dataclass(frozen=True)
class Corpus:
    prompts: Sequence[str]
    targets: Sequence[str]
    names: Sequence[str] = ()
    """Values in the text that the model must copy."""
    alphabet: str = ""
    """Characters that later prompts hold."""


@dataclass(frozen=True)
class Epoch:
    epoch: int
    updates: int
    loss: float
    dev_accuracy: float


def fine_tune(
    corpus: Corpus, evaluate: Callable[[TextModel], float], settings: TrainingSettings, seed: int, folder: Path
) -> tuple[TextModel, list[Epoch]]:
    """The model of the epoch that `evaluate` scores highest, and the learning curve.

    Each epoch's state is saved in `folder`. A call that finds one goes on from it, and ends as an unbroken run would.
    """
    model, pairs = _prepare(corpus, settings, seed)
    network = model.network
    optimizer = Adafactor(
        network.parameters(),
        lr=settings.learning_rate,
        eps=(1e-30, 1e-3),
        clip_threshold=1.0,
        decay_rate=-0.8,
        scale_parameter=True,
        relative_step=False,
    )
    curve = _resume(folder, network, optimizer)
    lines = settings.epoch_lines or len(pairs)
    updates = math.ceil(lines / settings.batch_size)
    progress = Progress("updates", updates * settings.epochs, updates * len(curve))
    for epoch in range(len(curve), settings.epochs):
        started = time.monotonic()
        chosen = list(islice(_endless(pairs, seed), epoch * lines, (epoch + 1) * lines))
        generator = random.Random(f"{seed} batches {epoch}")
        torch.manual_seed(generator.getrandbits(32))
        losses = []
        for update, batch in enumerate(length_batches(chosen, settings.batch_size, generator), epoch * updates):
            decay = 1 - update / (updates * settings.epochs) if settings.linear_decay else 1
            optimizer.param_groups[0]["lr"] = settings.learning_rate * decay
            losses.append(_update(network, optimizer, batch, update + 1))
            progress.advance()
        if not all(weight.isfinite().all() for weight in network.parameters()):
            raise _diverged(f"The weights are not finite after epoch {epoch + 1}")
        result = Epoch(epoch + 1, (epoch + 1) * updates, round(sum(losses) / len(losses), 4), round(evaluate(model), 4))
        curve.append(result)
        _checkpoint(folder, network, optimizer, curve)
        log.info(
            "Epoch %d of %d: loss %.3f, dev accuracy %.3f, %.0f s",
            *(result.epoch, settings.epochs, result.loss, result.dev_accuracy, time.monotonic() - started),
        )
    network.load_state_dict(load_file(_weights_file(folder, best_epoch(curve).epoch)), strict=False)
    return model, curve


def save_trained(model: TextModel, curve: Sequence[Epoch], folder: Path, **details: Any) -> None:
    save_model(model, folder, **details)
    write_json(folder / CURVE, {"chosen_epoch": best_epoch(curve).epoch, "curve": [vars(epoch) for epoch in curve]})


def best_epoch(curve: Sequence[Epoch]) -> Epoch:
    """Of equally accurate epochs the last, which has the most training."""
    return max(reversed(curve), key=lambda epoch: epoch.dev_accuracy)


def length_batches(pairs: Sequence[Encoded], size: int, generator: random.Random) -> list[Sequence[Encoded]]:
    """Batches of lines of like length, in random order. Sorting a few batches at a time keeps their contents mixed."""
    batches: list[Sequence[Encoded]] = []
    for start in range(0, len(pairs), size * POOL_BATCHES):
        pool = sorted(pairs[start : start + size * POOL_BATCHES], key=lambda pair: len(pair[0]) + len(pair[1]))
        batches.extend(pool[first : first + size] for first in range(0, len(pool), size))
    generator.shuffle(batches)
    return batches


def _prepare(corpus: Corpus, settings: TrainingSettings, seed: int) -> tuple[TextModel, list[Encoded]]:
    model = load_pretrained(settings.model)
    torch.manual_seed(seed)
    texts = [*corpus.prompts, *corpus.targets]
    model = fit_vocabulary(model, texts, corpus.names, corpus.alphabet, settings.vocabulary)
    for module in model.network.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = settings.dropout
        elif isinstance(getattr(module, "dropout", None), float):  # T5's attention holds its rate as a number.
            module.dropout = settings.dropout
    model.network.to(best_device())
    targets = model.encode(corpus.targets)
    # The margin is for values longer than any in training.
    model = replace(model, max_tokens=max(map(len, targets)) + 16)
    return model, list(zip(model.encode(corpus.prompts), targets, strict=True))


def _endless(pairs: Sequence[Encoded], seed: int) -> Iterator[Encoded]:
    for round_ in count():
        yield from random.Random(f"{seed} order {round_}").sample(pairs, len(pairs))


def _update(network: Any, optimizer: Adafactor, batch: Sequence[Encoded], number: int) -> float:
    network.train()
    inputs = pad([prompt for prompt, _ in batch], network.config.pad_token_id, network.device)
    labels = pad([target for _, target in batch], IGNORED, network.device)
    with mixed_precision(network.device):
        mask = inputs != network.config.pad_token_id
        loss = network(input_ids=inputs, attention_mask=mask, labels=labels, use_cache=False).loss
    if not loss.isfinite():
        raise _diverged(f"The loss is {loss.item()} at update {number}")
    loss.backward()
    optimizer.step()
    optimizer.zero_grad()
    return float(loss.item())


def _diverged(finding: str) -> TrainingError:
    return TrainingError(f"{finding}, so no model was saved. Lower learning_rate under scales.<scale>.writer.")


def _weights_file(folder: Path, epoch: int) -> Path:
    return folder / f"epoch-{epoch}.safetensors"


def _checkpoint(folder: Path, network: Any, optimizer: Adafactor, curve: list[Epoch]) -> None:
    """The state file is replaced last, so a kill at any moment leaves the weights that it names."""
    with new_file(_weights_file(folder, len(curve))) as draft:
        save_file({name: weight.detach() for name, weight in network.named_parameters()}, draft)
    with new_file(folder / STATE) as draft:
        torch.save({"optimizer": optimizer.state_dict(), "curve": [vars(epoch) for epoch in curve]}, draft)
    needed = {_weights_file(folder, len(curve)), _weights_file(folder, best_epoch(curve).epoch)}
    for file in set(folder.glob("epoch-*.safetensors")) - needed:
        file.unlink()


def _resume(folder: Path, network: Any, optimizer: Adafactor) -> list[Epoch]:
    if not (folder / STATE).exists():
        return []
    state = torch.load(folder / STATE, map_location="cpu", weights_only=True)
    curve = [Epoch(**epoch) for epoch in state["curve"]]
    # Not strict: a tied weight is stored under one of its names only.
    network.load_state_dict(load_file(_weights_file(folder, len(curve))), strict=False)
    optimizer.load_state_dict(state["optimizer"])
    log.info("Resuming after epoch %d", len(curve))
    return curve
