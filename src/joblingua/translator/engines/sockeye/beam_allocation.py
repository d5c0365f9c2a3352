"""Lexically constrained beam search by dynamic beam allocation (Post and Vilar, 2018).

Hypotheses are banked by how many constraint tokens they hold, and the beam is shared out among the banks, so its size
does not grow with the constraints.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Phrase = tuple[int, ...]
Step = Callable[[list[int], list[int]], NDArray[np.float32]]
"""Takes each hypothesis's row in the previous step and its last token. Returns log-probabilities: (rows, tokens)."""


@dataclass(frozen=True)
class Progress:
    """Which constraints a hypothesis has yet to meet."""

    waiting: tuple[Phrase, ...]
    begun: Phrase = ()
    """The phrase under way, if any. It also stands in `waiting`."""
    written: int = 0

    @property
    def missing(self) -> int:
        return sum(map(len, self.waiting)) - self.written

    def wanted(self, may_begin: bool) -> set[int]:
        if self.begun:
            return {self.begun[self.written]}
        return {phrase[0] for phrase in self.waiting} if may_begin else set()

    def after(self, token: int, may_begin: bool) -> "Progress":
        if self.begun and token == self.begun[self.written]:
            return self._advance(self.begun, self.written + 1)
        # Any other token breaks off the phrase under way, which then has to begin anew.
        phrase = next((phrase for phrase in self.waiting if may_begin and phrase[0] == token), None)
        return self._advance(phrase, 1) if phrase else Progress(self.waiting)

    def _advance(self, phrase: Phrase, written: int) -> "Progress":
        if written < len(phrase):
            return replace(self, begun=phrase, written=written)
        index = self.waiting.index(phrase)
        return Progress(self.waiting[:index] + self.waiting[index + 1 :])


@dataclass(frozen=True)
class _Hypothesis:
    tokens: Phrase
    score: float
    progress: Progress
    row: int = 0


@dataclass(frozen=True)
class Search:
    start: int
    end: int
    beam: int
    max_length: int
    no_repeat: int = 0
    open_tokens: Collection[int] = ()
    """Tokens that the next one continues. No constraint begins after one, or it would be the end of another word."""

    def run(self, step: Step, constraints: Sequence[Phrase]) -> list[int]:
        """The best output that holds every constraint. They must together be shorter than `max_length`."""
        beam = [_Hypothesis((), 0.0, Progress(tuple(constraints)))]
        finished: list[tuple[float, Phrase]] = []
        for length in range(1, self.max_length + 1):
            scores = step([h.row for h in beam], [h.tokens[-1] if h.tokens else self.start for h in beam])
            candidates = []
            for candidate in self._candidates(beam, scores):
                if candidate.tokens[-1] == self.end:
                    finished.append((candidate.score / length, candidate.tokens[:-1]))
                elif self._needs(candidate) <= self.max_length - length:
                    candidates.append(candidate)
            beam = allocate(candidates, self.beam)
            # Finished hypotheses that rushed through the constraints must not end the search for a better one.
            best = max(finished, default=(-np.inf, ()))[0]
            if not beam or (len(finished) >= self.beam and all(h.score / length < best for h in beam)):
                break
        return list(max(finished or [(h.score, h.tokens) for h in beam])[1])

    def _may_begin(self, hypothesis: _Hypothesis) -> bool:
        return not hypothesis.tokens or hypothesis.tokens[-1] not in self.open_tokens

    def _needs(self, hypothesis: _Hypothesis) -> int:
        progress = hypothesis.progress
        return progress.missing + bool(progress.missing and not progress.begun and not self._may_begin(hypothesis))

    def _candidates(self, beam: list[_Hypothesis], scores: NDArray[np.float32]) -> Iterator[_Hypothesis]:
        """The best tokens overall, each hypothesis's own best token, and every token that advances a constraint."""
        totals = scores + np.array([[hypothesis.score] for hypothesis in beam], dtype=np.float32)
        free = totals.copy()
        for row, hypothesis in enumerate(beam):
            free[row, self._repeating(hypothesis.tokens)] = -np.inf
            if hypothesis.progress.missing:
                free[row, self.end] = -np.inf
        count = min(self.beam, free.size)
        chosen = {divmod(int(index), free.shape[1]) for index in np.argpartition(free, -count, axis=None)[-count:]}
        chosen |= {(row, int(token)) for row, token in enumerate(free.argmax(axis=1))}
        chosen = {choice for choice in chosen if np.isfinite(free[choice])}
        chosen |= {(row, token) for row, h in enumerate(beam) for token in h.progress.wanted(self._may_begin(h))}
        for row, token in sorted(chosen):
            parent = beam[row]
            progress = parent.progress.after(token, self._may_begin(parent))
            yield _Hypothesis((*parent.tokens, token), float(totals[row, token]), progress, row)

    def _repeating(self, tokens: Phrase) -> list[int]:
        if not self.no_repeat:
            return []
        size = self.no_repeat - 1
        tail = tokens[len(tokens) - size :]
        return [tokens[index] for index in range(size, len(tokens)) if tokens[index - size : index] == tail]


def allocate(candidates: Sequence[_Hypothesis], size: int) -> list[_Hypothesis]:
    """Fill the beam with each bank's best, then each bank's second best, and so on.

    So a bank's unused places go to the others. The bank nearest to done always gets one, which guarantees an output.
    """
    banks: defaultdict[int, list[_Hypothesis]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        banks[candidate.progress.missing].append(candidate)
    # With more banks than places, the furthest behind comes second: it can still put a term late in the sentence.
    order = sorted(banks)
    order[1:] = order[:0:-1]
    ranked = sorted((rank, turn) for turn, missing in enumerate(order) for rank in range(len(banks[missing])))
    return [banks[order[turn]][rank] for rank, turn in ranked[:size]]
