"""What a check found wrong with a text."""

from dataclasses import asdict, dataclass
from typing import Self


@dataclass(frozen=True)
class Problem:
    """`field` and `kind` are for programs, `message` for people. `expected` or `found` is None if there is none."""

    field: str
    kind: str
    expected: str | None
    found: str | None
    message: str

    def as_dict(self) -> dict[str, str | None]:
        return asdict(self)

    @classmethod
    def missing(cls, field: str, expected: object) -> Self:
        message = f"{_label(field)}: expected {expected}, but the text does not state it."
        return cls(field, "missing", str(expected), None, message)

    @classmethod
    def wrong(cls, field: str, expected: object, found: object, kind: str = "wrong") -> Self:
        return cls(field, kind, str(expected), str(found), f"{_label(field)}: expected {expected}, found {found}.")


def _label(field: str) -> str:
    return field.replace("_", " ").capitalize()
