"""Kept and dropped counts, so that no row disappears without a reason."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Tally:
    """What one cleaning step did. `noted` counts repairs and findings on rows that were not dropped for them."""

    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    noted: Counter[str] = field(default_factory=Counter)

    def keep(self, count: int = 1) -> None:
        self.kept += count

    def drop(self, reason: str, count: int = 1) -> None:
        self.dropped += Counter({reason: count})

    def note(self, finding: str, count: int = 1) -> None:
        self.noted += Counter({finding: count})

    def as_dict(self) -> dict[str, Any]:
        return {
            "read": self.kept + self.dropped.total(),
            "kept": self.kept,
            "dropped": dict(sorted(self.dropped.items())),
            "noted": dict(sorted(self.noted.items())),
        }
