"""A benefit line with its fields, and the JSON Lines files in which stages pass lines on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from joblingua.vacancy.fields import Section, Vacancy

LINES = "lines.jsonl"
MINED = "mined-"
TRAIN, DEV, TEST = "train", "dev", "test"
WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Line:
    id: str
    section: Section
    vacancy: Vacancy
    """Holds the language and this section's fields, and no others."""
    text: str
    """Empty in a probe: a vacancy made up to try an unseen place, for which nobody wrote a line."""
    split: str = TRAIN
    seed: int = 0
    """Of every sample for a dev or test line, whichever system draws it (Appendix D)."""

    @property
    def language(self) -> str:
        return self.vacancy.language or ""

    def saying(self, text: str) -> "Line":
        return replace(self, text=text)


_LINE = TypeAdapter(Line)


def wording_key(text: str) -> str:
    """Lines that differ only in letter case, spaces and punctuation count as identical."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", text.casefold()))


def name_pattern(name: str) -> re.Pattern[str]:
    """Finds `name` as whole words: `Zwaag` is not in `Zwaagdijk`."""
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def read_places(file: Path) -> list[str]:
    """The names in an ingested `places` table. A skipped table has none."""
    import pyarrow.parquet

    return pyarrow.parquet.read_table(file)["place"].to_pylist() if file.exists() else []


def save_lines(folder: Path, lines: Iterable[Line]) -> None:
    (folder / LINES).write_bytes(b"".join(_LINE.dump_json(line, exclude_defaults=True) + b"\n" for line in lines))


def load_lines(folder: Path, *splits: str) -> list[Line]:
    """The lines of the given splits, or all. A skipped stage's folder has none."""
    if not (folder / LINES).exists():
        return []
    lines = map(_LINE.validate_json, (folder / LINES).read_bytes().splitlines())
    return [line for line in lines if not splits or line.split in splits]
