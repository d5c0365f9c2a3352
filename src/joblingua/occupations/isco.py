"""ISCO-08's 436 unit groups, and the job field of each."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def read_pairs(file: Path) -> dict[str, str]:
    """One of the package's own tables of two columns."""
    return dict(line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()[1:])


@cache
def group_names() -> dict[str, str]:
    return read_pairs(FOLDER / "unit_groups.tsv")


@cache
def unit_groups() -> tuple[str, ...]:
    """The codes in rising order, which is the order of the columns of a vote."""
    return tuple(group_names())


@cache
def field_of(code: str) -> str:
    """The job field of the longest prefix that has one."""
    fields = read_pairs(FOLDER / "fields.tsv")
    return fields[max((prefix for prefix in fields if code.startswith(prefix)), key=len)]


def unit_group(code: str) -> str | None:
    """The unit group that a cell names, also as ESCO's `2512.4`, or as the `110` that a spreadsheet makes of 0110."""
    digits = code.strip().partition(".")[0].zfill(4)
    return digits if digits in group_names() else None
