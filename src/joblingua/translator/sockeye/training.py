"""Train a Sockeye model, from scratch or from another, and store it."""

import json
import logging
import shutil
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from joblingua.errors import InputError, TrainingError
from joblingua.files.atomic import write_json
from joblingua.files.manifest import read_manifest, write_manifest
from joblingua.tally import Tally
from joblingua.translator.pairs import Example
from joblingua.translator.sockeye.options import Architecture, Training
from joblingua.translator.subwords import VOCABULARY, Subwords, language_tag

log = logging.getLogger(__name__)

KIND, FORMAT = "Sockeye model", 1
WEIGHTS = "params.best"
CURVE = "curve.json"
VALIDATION_EXAMPLES = 600


@dataclass(frozen=True)
class TrainingJob:
    architecture: Architecture
    training: Training
    bpe: Path
    seed: int
    start_from: Path | None = None
    epochs: int | None = None
    """Stop after so many passes over the examples, if `training.updates` has not stopped the run before."""
    add_gradients: Callable[[Any], None] | None = None


def read_architecture(model: Path) -> Architecture:
    return Architecture(**read_manifest(model, KIND, FORMAT)["architecture"])


def read_curve(model: Path) -> list[dict[str, float]]:
    """The perplexities at each checkpoint of the run that made a model."""
    return list(json.loads((model / CURVE).read_text(encoding="utf-8")))


def read_perplexity(model: Path) -> dict[str, float]:
    """A model's perplexity on generic dev text, as a metric. It rises as adaptation forgets."""
    return {"generic_perplexity": read_manifest(model, KIND, FORMAT)["generic_perplexity"]}


def train_sockeye(
    job: TrainingJob, examples: Iterable[Example], validation: Iterable[Example], work: Path, output: Path
) -> Tally:
    """Train in `work`, going on from a checkpoint there if it has one, and store the model in `output`.

    The base model is the checkpoint with the best validation perplexity. An adapted model is the last one: the
    validation text is generic and shows forgetting, so its best checkpoint would be the least adapted.
    """
    subwords = Subwords(job.bpe)
    tally, tokens = _write_corpus(work / "train", examples, subwords, job.architecture.max_tokens)
    _write_corpus(work / "dev", validation, subwords, job.architecture.max_tokens)
    shutil.copy(job.bpe / VOCABULARY, work)
    training = job.training
    if job.epochs:
        updates = max(1, min(training.updates, round(job.epochs * tokens / training.batch_tokens)))
        training = training.model_copy(update={"updates": updates, "warmup": min(training.warmup, updates // 2)})
    if job.start_from:
        # Sockeye refuses to resume under other arguments, and an experiment's workspace has a new path each time.
        shutil.copy(job.start_from / WEIGHTS, work / "start")
    log.info("Training for at most %d updates on %d examples.", training.updates, tally.kept)
    state = _run(job, training, work.resolve())
    if state.diverged:
        raise TrainingError("The translator's training diverged, so no model was saved. Lower the learning rate.")
    checkpoint = state.checkpoint if job.start_from else state.best_checkpoint
    shutil.copy(work / "model" / f"params.{checkpoint:05d}", output / WEIGHTS)
    for name in ("config", "version", "vocab.src.0.json", "vocab.trg.0.json"):
        shutil.copy(work / "model" / name, output)
    curve = [
        {"updates": min(number * training.checkpoint_interval, state.updates), **_perplexities(metrics)}
        for number, metrics in enumerate(state.metrics, 1)
    ]
    write_json(output / CURVE, curve)
    write_manifest(output, KIND, FORMAT, architecture=job.architecture.model_dump(), **curve[checkpoint - 1])
    return tally


def _write_corpus(stem: Path, examples: Iterable[Example], subwords: Subwords, max_tokens: int) -> tuple[Tally, int]:
    tally, target_tokens = Tally(), 0
    with (
        stem.with_suffix(".source").open("w", encoding="utf-8") as sources,
        stem.with_suffix(".target").open("w", encoding="utf-8") as targets,
    ):
        for example in examples:
            source = [language_tag(example.target_language), *subwords.encode(example.source)]
            target = subwords.encode(example.target)
            if not target or max(len(source), len(target)) > max_tokens:
                tally.drop("more tokens than max_tokens" if target else "no target")
                continue
            tally.keep()
            target_tokens += len(target) + 1
            print(*source, file=sources)
            print(*target, file=targets)
    if not tally.kept:
        raise InputError(f"No {stem.name} pair is left for the translator: {dict(tally.dropped)}. Raise max_tokens.")
    return tally, target_tokens


def _perplexities(metrics: dict[str, Any]) -> dict[str, float]:
    return {
        "train_perplexity": round(metrics["perplexity-train"], 2),
        "generic_perplexity": round(metrics["perplexity-val"], 2),
    }


def _run(job: TrainingJob, training: Training, work: Path) -> Any:
    # Sockeye 3.1 traces and scripts its model, which current torch deprecates at length.
    warnings.filterwarnings("ignore", module=r"(sockeye|torch)\b")
    from sockeye import arguments, train

    from joblingua.translator.sockeye.trainer import Trainer

    model = work / "model"
    # A kill between Sockeye's writes of a checkpoint can leave a state that points to no weights.
    if not ((model / "training_state" / "params").exists() and (model / WEIGHTS).exists()):
        shutil.rmtree(model, ignore_errors=True)
    else:
        log.info("Resuming from the last checkpoint in %s.", model)
    flags = {
        **job.architecture.flags(),
        **training.flags(),
        "source": work / "train.source",
        "target": work / "train.target",
        "validation-source": work / "dev.source",
        "validation-target": work / "dev.target",
        "source-vocab": work / VOCABULARY,
        "target-vocab": work / VOCABULARY,
        "output": model,
        "seed": job.seed,
        "decode-and-evaluate": 0,
        "keep-last-params": 2,
        **({"params": work / "start"} if job.start_from else {}),
    }
    parser = arguments.ConfigArgumentParser()
    arguments.add_train_cli_args(parser)
    parsed = parser.parse_args([f"--{flag}={value}" for flag, value in flags.items()] + ["--shared-vocab", "--quiet"])

    def show(metrics: dict[str, Any], checkpoint: int) -> None:
        log.info("Checkpoint %d: %s", checkpoint, _perplexities(metrics))

    # `train` takes no trainer class, and names this one itself.
    with patch("sockeye.training.EarlyStoppingTrainer", partial(Trainer, job.add_gradients)):
        return train.train(parsed, custom_metrics_logger=show)
