"""A Sockeye base model as the start of an adaptation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from joblingua.tally import Tally
from joblingua.translator.corpora.pairs import Example
from joblingua.translator.engines.sockeye.loading import as_batch, load_torch_model
from joblingua.translator.engines.sockeye.subwords import Subwords, language_tag
from joblingua.translator.training.ewc import Consolidation
from joblingua.translator.training.sockeye.options import AdaptationTraining, Architecture
from joblingua.translator.training.sockeye.training import TrainingJob, read_architecture, train_sockeye


@dataclass(frozen=True)
class SockeyeStart:
    base: Path
    bpe: Path
    training: AdaptationTraining
    seed: int
    processes: int = 1

    @cached_property
    def _subwords(self) -> Subwords:
        return Subwords(self.bpe)

    @cached_property
    def _architecture(self) -> Architecture:
        return read_architecture(self.base)

    def fits(self, text: str, language: str) -> bool:
        return len(self._subwords.encode(text)) < self._architecture.max_tokens

    def adapt(
        self,
        examples: Iterable[Example],
        validation: Sequence[Example],
        remembered: Sequence[Example],
        work: Path,
        output: Path,
    ) -> Tally:
        ewc = self._consolidate(remembered) if remembered else None
        job = TrainingJob(
            self._architecture, self.training, self.bpe, self.seed, self.base, self.training.epochs, self.processes
        )
        return train_sockeye(job, examples, validation, work, output, ewc)

    def _consolidate(self, examples: Iterable[Example]) -> Consolidation:
        import torch

        # Training mode: saved files and eval() interleave the key and value weights, which would misplace the Fisher.
        model = load_torch_model(self.base, inference_only=False)
        subwords, longest = self._subwords, self._architecture.max_tokens

        def batch(tokens: list[str]) -> tuple[Any, Any]:
            return as_batch([subwords.vocabulary.get(token, subwords.vocabulary["<unk>"]) for token in tokens], model)

        def loss(example: Example) -> Any:
            source = [language_tag(example.target_language), *subwords.encode(example.source)][:longest]
            target = subwords.encode(example.target)[:longest]
            logits = model(*batch([*source, "</s>"]), *batch(["<s>", *target]))["logits"]  # (1, length, vocabulary)
            return torch.nn.functional.cross_entropy(logits[0], batch([*target, "</s>"])[0].flatten().long())

        return Consolidation.around(model, map(loss, examples), self.training.ewc_weight)
