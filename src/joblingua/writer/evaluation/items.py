"""One system's text for one line, judged every way."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from joblingua.scoring.overlap import Overlap, overlap
from joblingua.vacancy.checks.text import check_text
from joblingua.writer.shapes import shape_of
from joblingua.writer.slots import to_slots
from joblingua.writer.training.paper.accuracy import KINDS, Verdict, judge
from joblingua.writer.training.paper.features import respell
from joblingua.writer.training.paper.language import candidate_languages, language_of, own_words
from joblingua.writer.training.paper.lines import TRAIN, Line, wording_key
from joblingua.writer.training.paper.words import words_of
from joblingua.writer.training.slots.examples import admit

SYSTEMS = ("templates", "model", "slot_model", "trained_book", "bundled_book")
TEMPLATES, MODEL, SLOT_MODEL, TRAINED_BOOK, BUNDLED_BOOK = SYSTEMS
COLUMNS = (
    *("id", "system", "split", "section", "language", "place", "probe", "correct", *KINDS),
    *("checked", "vetted", "right_language", *(field.name for field in fields(Overlap))),
)


@dataclass(frozen=True)
class Item:
    system: str
    line: Line
    verdict: Verdict
    """By the paper's rules."""
    checked: bool
    """Whether `joblingua check` finds the line true."""
    vetted: bool
    """Whether it is true and the phrase book's gate admits its wording, so that it surely claims nothing more."""
    right_language: bool
    place: str | None
    """`seen` or `unseen` in training; None for a line without a place."""
    overlap: Overlap | None
    """None for a probe, which has no reference."""
    words: frozenset[str]

    def as_row(self) -> dict[str, Any]:
        """The scores without any text, under `COLUMNS`."""
        line = self.line
        return {
            **{"id": line.id, "system": self.system, "split": line.split, "section": line.section.value},
            **{"language": line.language, "place": self.place, "probe": self.overlap is None},
            **{"correct": self.verdict.correct, "checked": self.checked, "right_language": self.right_language},
            **{"vetted": self.vetted, **asdict(self.verdict)},
            **(asdict(self.overlap) if self.overlap else {}),
        }


def score_items(outputs: Mapping[str, Sequence[Line]], lines: Sequence[Line]) -> list[Item]:
    """Judge each system's `outputs`. `lines` are the data set's own, of all three splits."""
    references = {line.id: line.text for line in lines}
    among = candidate_languages(line for line in lines if line.split != TRAIN)
    seen = f" {' '.join(wording_key(line.text) for line in lines if line.split == TRAIN)} "
    items = []
    for system, written in outputs.items():
        for line in written:
            # The paper's rule on rounding tests a model's spelling. Where code spells amounts, its style is no fault.
            plain = line if system == MODEL else respell(line)
            place, reference = line.vacancy.place, references.get(line.id)
            checked = bool(line.text) and not check_text(line.vacancy, line.text, line.section)
            item = Item(
                system=system,
                line=line,
                verdict=judge(plain),
                checked=checked,
                vetted=checked and _passes_gate(line),
                right_language=language_of(plain, among) == line.language,
                place=place and ("seen" if f" {wording_key(place)} " in seen else "unseen"),
                overlap=overlap(plain.text, reference, words_of(line.language)["stemmer"]) if reference else None,
                words=frozenset(own_words(line)),
            )
            items.append(item)
    return items


def _passes_gate(line: Line) -> bool:
    shape, phrase = shape_of(line.vacancy, line.section), to_slots(line.text, line.vacancy, line.section)
    return shape is not None and phrase is not None and bool(admit(phrase, shape, line.language))
