"""Adapt the base model to job ads: the first round (thesis, section 5.2) and the rounds on synthetic data (8)."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

from pydantic import NonNegativeFloat, PositiveInt

from joblingua.errors import InputError
from joblingua.settings import Settings
from joblingua.tally import Tally
from joblingua.translator.concatenation import concatenate_pairs
from joblingua.translator.examples import training_examples, validation_examples
from joblingua.translator.pairs import Pair, read_pairs
from joblingua.translator.sockeye.ewc import consolidate
from joblingua.translator.sockeye.options import Training
from joblingua.translator.sockeye.training import VALIDATION_EXAMPLES, TrainingJob, read_architecture, train_sockeye
from joblingua.translator.subwords import Subwords

Adaptation = Literal["none", "finetune", "mixed", "ewc"]
Readaptation = Literal["mixed", "ewc"]


class AdaptationTraining(Training):
    epochs: PositiveInt | None
    """None trains for `updates` whatever the size of the mix, so that methods compare at equal steps."""
    ewc_weight: NonNegativeFloat
    fisher_examples: PositiveInt


class Mix(Settings):
    """The keys of `translator:` that every round of adaptation reads."""

    concatenate: bool
    oversampling: PositiveInt
    train_on_terms: bool


@dataclass(frozen=True)
class Corpora:
    generic: Sequence[Pair]
    validation: Sequence[Pair]
    domain: Sequence[Pair]
    terms: Sequence[Pair]

    @classmethod
    def read(cls, generic: Path, domain: Path, terms: Path) -> "Corpora":
        return cls(read_pairs(generic), read_pairs(generic, "dev"), read_pairs(domain), read_pairs(terms))


@dataclass(frozen=True)
class Adapter:
    """Every round starts again from the one base model."""

    base: Path
    bpe: Path
    corpora: Corpora
    mix: Mix
    seed: int

    def first_round(self, method: Adaptation, generic_ratio: float) -> list[Pair]:
        """`mixed` oversamples the in-domain text, and adds `generic_ratio` generic pairs for each in-domain one."""
        in_domain = self._in_domain(1 if method == "finetune" else self.mix.oversampling)
        if not in_domain:
            raise InputError(
                f"translator.adaptation is {method}, but the data set has no in-domain pairs to adapt on. "
                "Add a domain or terms table, or set it to none."
            )
        return in_domain + self._generic(generic_ratio * len(in_domain) if method == "mixed" else 0)

    def synthetic_round(self, method: Readaptation, synthetic: Sequence[Pair], generic_share: float) -> list[Pair]:
        """The thesis's half of the generic corpus was about as large as its in-domain text. To keep that balance at
        any size, the share is taken of at most twice as many generic pairs as there are in-domain ones."""
        in_domain = self._in_domain(self.mix.oversampling) + self._joined(synthetic)
        pool = min(len(self.corpora.generic), 2 * len(in_domain))
        return in_domain + self._generic(generic_share * pool if method == "mixed" else 0)

    def train(
        self, method: Adaptation, pairs: Sequence[Pair], training: AdaptationTraining, work: Path, output: Path
    ) -> Tally:
        rng = Random(self.seed)
        add_gradients = None
        if method == "ewc":
            sample = training_examples(self._generic(training.fisher_examples), training.from_german_share, rng)
            add_gradients = consolidate(self.base, self.bpe, sample, training.ewc_weight).add_gradients
        job = TrainingJob(
            read_architecture(self.base), training, self.bpe, self.seed, self.base, training.epochs, add_gradients
        )
        validation = validation_examples(list(self.corpora.validation), VALIDATION_EXAMPLES)
        return train_sockeye(job, training_examples(pairs, training.from_german_share, rng), validation, work, output)

    def _in_domain(self, oversampling: int) -> list[Pair]:
        return self._joined(self.corpora.domain) * oversampling + list(
            self.corpora.terms if self.mix.train_on_terms else ()
        )

    def _joined(self, pairs: Sequence[Pair]) -> list[Pair]:
        if not self.mix.concatenate:
            return list(pairs)
        subwords, longest = Subwords(self.bpe), read_architecture(self.base).max_tokens
        return list(concatenate_pairs(pairs, lambda text: len(subwords.encode(text)) < longest))

    def _generic(self, count: float) -> list[Pair]:
        """A random draw, which repeats a pair only once all have been drawn."""
        generic = list(self.corpora.generic)
        times, rest = divmod(round(count), len(generic))
        return generic * times + Random(self.seed).sample(generic, rest)
