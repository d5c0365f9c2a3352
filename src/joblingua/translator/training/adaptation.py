"""Adapt the base model to job ads: the first round (thesis, section 5.2) and the rounds on synthetic data (8)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random
from typing import Literal, Protocol

from pydantic import PositiveInt

from joblingua.errors import InputError
from joblingua.settings import Settings
from joblingua.tally import Tally
from joblingua.translator.concatenation import concatenate_pairs
from joblingua.translator.corpora.pairs import Example, Pair, Pairs, StoredPairs, read_pairs
from joblingua.translator.training.examples import training_examples, validation_examples
from joblingua.translator.training.pretrained.settings import FineTuning
from joblingua.translator.training.sockeye.options import AdaptationTraining

Adaptation = Literal["none", "finetune", "mixed", "ewc"]
Readaptation = Literal["mixed", "ewc"]


class Mix(Settings):
    """The keys of `translator:` that every round of adaptation reads."""

    concatenate: bool
    oversampling: PositiveInt
    train_on_terms: bool


class Start(Protocol):
    """The base model of either engine, and how it is trained further."""

    @property
    def training(self) -> AdaptationTraining | FineTuning: ...

    @property
    def seed(self) -> int: ...

    @property
    def processes(self) -> int: ...

    def fits(self, text: str, language: str) -> bool:
        """Whether the model for `language` takes these joined segments in one piece."""

    def adapt(
        self,
        examples: Iterable[Example],
        validation: Sequence[Example],
        remembered: Sequence[Example],
        work: Path,
        output: Path,
    ) -> Tally:
        """Train in `work` and store the model in `output`. EWC protects what `remembered` relies on, if it has any."""


@dataclass(frozen=True)
class Corpora:
    generic: Pairs
    validation: list[Pair]
    domain: Pairs
    terms: Pairs

    @classmethod
    def read(cls, generic: Path, domain: Path, terms: Path) -> "Corpora":
        return cls(StoredPairs(generic), read_pairs(generic, "dev"), StoredPairs(domain), StoredPairs(terms))


@dataclass(frozen=True)
class Adapter:
    """Every round starts again from the one base model. The mixes stream, so a corpus may be of any size."""

    start: Start
    corpora: Corpora
    mix: Mix

    @property
    def params(self) -> list[object]:
        """What decides a model, beside the method and the input files."""
        return [self.start.training, self.start.seed, self.start.processes, self.mix]

    def first_round(self, method: Adaptation, generic_ratio: float) -> Iterator[Pair]:
        """`mixed` oversamples the in-domain text, and adds `generic_ratio` generic pairs for each in-domain one."""
        count = 0
        for pair in self._in_domain(1 if method == "finetune" else self.mix.oversampling):
            count += 1
            yield pair
        if not count:
            raise InputError(
                f"translator.adaptation is {method}, but the data set has no in-domain pairs to adapt on. "
                "Add a domain or terms table, or set it to none."
            )
        yield from self._generic(generic_ratio * count if method == "mixed" else 0)

    def synthetic_round(self, method: Readaptation, synthetic: Iterable[Pair], generic_share: float) -> Iterator[Pair]:
        """The thesis's half of the generic corpus was about as large as its in-domain text. To keep that balance at
        any size, the share is taken of at most twice as many generic pairs as there are in-domain ones."""
        count = 0
        for pair in chain(self._in_domain(self.mix.oversampling), self._joined(synthetic)):
            count += 1
            yield pair
        yield from self._generic(generic_share * min(len(self.corpora.generic), 2 * count) if method == "mixed" else 0)

    def train(self, method: Adaptation, pairs: Iterable[Pair], work: Path, output: Path) -> Tally:
        training, rng = self.start.training, Random(self.start.seed)
        generic = self._generic(training.fisher_examples if method == "ewc" else 0)
        remembered = list(training_examples(generic, training.from_german_share, rng))
        examples = training_examples(pairs, training.from_german_share, rng)
        return self.start.adapt(examples, validation_examples(self.corpora.validation), remembered, work, output)

    def _in_domain(self, oversampling: int) -> Iterator[Pair]:
        for pair in self._joined(self.corpora.domain):
            yield from [pair] * oversampling
        yield from self.corpora.terms if self.mix.train_on_terms else ()

    def _joined(self, pairs: Iterable[Pair]) -> Iterable[Pair]:
        return concatenate_pairs(pairs, self.start.fits) if self.mix.concatenate else pairs

    def _generic(self, count: float) -> Iterator[Pair]:
        """A random draw in one pass, which repeats a pair only once all have been drawn."""
        if not round(count):
            return
        left, rng = len(self.corpora.generic), Random(f"{self.start.seed} generic")
        times, wanted = divmod(round(count), left)
        for pair in self.corpora.generic:
            drawn = rng.random() * left < wanted
            yield from [pair] * (times + drawn)
            left, wanted = left - 1, wanted - drawn
