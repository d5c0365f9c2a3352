"""Check a line or a whole ad against a vacancy's fields."""

from joblingua.writer.problems import Problem
from joblingua.writer.vacancy import Section, Vacancy


def check_text(vacancy: Vacancy, text: str, section: Section | None = None) -> list[Problem]:
    """What `text` gets wrong or leaves out, in one section or in all that have fields. Empty if it is true."""
    raise NotImplementedError
