"""Check a line or a whole ad against a vacancy's fields."""

from joblingua.vacancy.cells.parsing import place_as_remote
from joblingua.vacancy.checks.contract import check_contract
from joblingua.vacancy.checks.hours import check_hours
from joblingua.vacancy.checks.location import check_location
from joblingua.vacancy.checks.salary import check_hidden_salary, check_salary
from joblingua.vacancy.fields import Section, Vacancy
from joblingua.vacancy.problems import Problem
from joblingua.vacancy.reading.sentences import read_sentences
from joblingua.vacancy.reading.subject import without_others

_CHECKS = {
    Section.SALARY: check_salary,
    Section.HOURS: check_hours,
    Section.CONTRACT: check_contract,
    Section.LOCATION: check_location,
}


def check_text(vacancy: Vacancy, text: str, section: Section | None = None, *, strict: bool = True) -> list[Problem]:
    """What `text` gets wrong or leaves out, in one section or in all that have fields. Empty if it is true.

    `text` is plain text, Markdown or HTML. A hidden salary is looked for whatever the section.

    `strict` is the standard for generated lines: every field is spelt out, and remote work is offered only if the
    vacancy says so. Without it, a text may leave unsaid what a reader takes for granted: the currency, a period that
    is obvious from the amount, and full or part time beside the hours.
    """
    vacancy = place_as_remote(vacancy)
    sentences = without_others(read_sentences(text, vacancy.language))
    problems = check_hidden_salary(vacancy, sentences, section == Section.SALARY) if vacancy.hide_salary else []
    for filled in vacancy.sections:
        if section in (None, filled):
            problems += _CHECKS[filled](vacancy, sentences, strict)
    return problems
