"""The one interface through which everything is decoded."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from pydantic import NonNegativeInt, PositiveInt

from joblingua.settings import Settings


class Decoding(Settings):
    beam: PositiveInt
    no_repeat: NonNegativeInt
    """No run of so many tokens stands twice in a translation; 0 allows any. Small models loop without it."""
    int8: bool

    def but(self, beam: int | None = None, int8: bool | None = None) -> "Decoding":
        """These settings, with the given ones in place."""
        return Decoding(beam=beam or self.beam, no_repeat=self.no_repeat, int8=self.int8 if int8 is None else int8)


class Engine(Protocol):
    @property
    def languages(self) -> Sequence[str]:
        """The languages that it translates into German."""

    def translate(self, segments: Sequence[str], source: str, target: str) -> list[str]:
        """One translation for each masked segment, in order."""

    def joins(self, joined: str, source: str) -> bool:
        """Whether it takes these two segments, joined by `<seg>`, as one input."""

    def knows(self, character: str, source: str) -> bool:
        """Whether the model for `source` into German can read and write this character."""


@runtime_checkable
class BeamSearching(Protocol):
    """What an `Engine` may offer besides: a second opinion on a segment that came back faulty."""

    decoding: Decoding

    def with_beam(self, beam: int) -> Engine:
        """The same loaded models, searched with another beam. This engine stays as it is."""


SEPARATOR = "<seg>"
