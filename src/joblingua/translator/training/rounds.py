"""Iterative back-translation: better teachers for the last round, each taught by the one before."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.tally import Tally
from joblingua.translator.corpora.ads import Ad, held_out_keys
from joblingua.translator.corpora.pairs import Pair
from joblingua.translator.corpora.synthesis import Synthetic, back_translate, forward_translate, truecased
from joblingua.translator.corpora.synthetic_filter import filter_synthetic
from joblingua.translator.engines.opening import open_export
from joblingua.translator.engines.packaging import Packaging
from joblingua.translator.engines.sockeye.truecasers import read_truecasers
from joblingua.translator.training.adaptation import Adapter, Readaptation
from joblingua.translator.training.exporting import export_model


@dataclass(frozen=True)
class Rounds:
    adapter: Adapter
    """It has to train out of German too, or the next round's back-translations are no better."""
    ads: Sequence[Ad]
    packaging: Packaging
    synthetic: Synthetic
    segments: int
    method: Readaptation
    generic_share: float
    dev: Sequence[Ad]

    @property
    def params(self) -> list[object]:
        """What decides each round's model, beside the input files."""
        return [*self.adapter.params, self.synthetic, self.segments, self.method, self.generic_share]

    def teach(self, first_teacher: Path, count: int, work: Path, output: Path) -> dict[str, Tally]:
        """Run `count` rounds from an exported model, and export the last model to `output`.

        Each round's export stays in `work`, so a run that was killed goes on in the round where it stopped.
        """
        teacher = first_teacher
        tallies: dict[str, Tally] = {}
        for number in range(1, count + 1):
            folder = work / f"round_{number}"
            pairs = self._synthesise(teacher, tallies, f"round_{number}")
            teacher = folder / "export"
            if not teacher.exists():
                (folder / "trained").mkdir(parents=True, exist_ok=True)
                mixed = self.adapter.synthetic_round(self.method, pairs, self.generic_share)
                self.adapter.train(self.method, mixed, folder, folder / "trained")
                with new_folder(teacher) as draft:
                    export_model(folder / "trained", self.packaging, draft, self.dev)
        shutil.copytree(teacher, output, dirs_exist_ok=True)
        return tallies

    def _synthesise(self, teacher: Path, tallies: dict[str, Tally], name: str) -> list[Pair]:
        engine, pairs = open_export(teacher), []
        directions = {"back": back_translate, "forward": forward_translate}
        for direction in self.synthetic.split("_"):
            raw, _ = directions[direction](
                self.ads, engine, self.adapter.corpora.domain, self.segments, self.adapter.start.seed
            )
            kept, tallies[f"{name}_{direction}"] = filter_synthetic(
                truecased(raw, read_truecasers(self.packaging.truecasers)), held_out_keys(self.ads)
            )
            pairs += kept
        return pairs
