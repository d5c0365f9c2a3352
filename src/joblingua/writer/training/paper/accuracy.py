"""Input generation accuracy, by the paper's rules (section 3.6.3 and Appendix E).

The rules are kept with their faults, so that figures compare with the paper's: they pass swapped bounds and a one-year
contract called permanent, and fail a true line with any other number. `joblingua.vacancy.checks` is the right checker.
"""

import re
from collections import Counter
from dataclasses import dataclass

from joblingua.text.amounts import Number, find_numbers
from joblingua.vacancy.fields import Contract, Period, Section, Vacancy
from joblingua.writer.training.paper.features import decimal_mark, numbers_of
from joblingua.writer.training.paper.lines import WORD, Line, name_pattern
from joblingua.writer.training.paper.words import in_any_language

KINDS = ("binary", "categorical", "numeric")
PAPER_PERIODS = (Period.HOUR, Period.MONTH)
PAPER_CONTRACTS = (Contract.TEMPORARY_TO_PERMANENT, Contract.TEMPORARY, Contract.PERMANENT)

_DECIMALS = re.compile(r"([.,])([0-9]{1,2})$")


@dataclass(frozen=True)
class Verdict:
    """Whether a line states each kind of input rightly; None where it has no input of that kind."""

    binary: bool | None = None
    categorical: bool | None = None
    numeric: bool | None = None

    @property
    def faults(self) -> list[str]:
        return [kind for kind in KINDS if getattr(self, kind) is False]

    @property
    def correct(self) -> bool:
        return not self.faults


def judge(line: Line) -> Verdict:
    vacancy, text = line.vacancy, line.text
    if line.section == Section.LOCATION:
        at_place = not vacancy.place or bool(name_pattern(vacancy.place).search(text))
        modes = [mode for mode in ("remote", "hybrid") if getattr(vacancy, mode)]
        return Verdict(categorical=at_place and all(_has_word(text, mode) for mode in modes))
    if line.section == Section.CONTRACT:
        if vacancy.contract in PAPER_CONTRACTS:
            return Verdict(categorical=classify_contract(text) == vacancy.contract)
        return Verdict(categorical=_has_word(text, str(vacancy.contract)))
    if line.section == Section.HOURS:
        return Verdict(numeric=bool(text) and _states_numbers(vacancy, find_numbers(text)))
    if vacancy.hide_salary or vacancy.salary_period is None:
        return Verdict(binary=bool(text) and not find_numbers(text))
    states_period = _states_period(text, vacancy.salary_period)
    if vacancy.salary_period == Period.FOUR_WEEKS:
        text = _period_pattern(Period.FOUR_WEEKS).sub("", text)
    numbers = find_numbers(text)
    well_spelt = all(_is_well_spelt(number, text, vacancy) for number in numbers)
    return Verdict(categorical=states_period, numeric=well_spelt and _states_numbers(vacancy, numbers))


def classify_contract(text: str) -> Contract | None:
    """Appendix E: the first of three word lists that the text has a word of."""
    return next((contract for contract in PAPER_CONTRACTS if _has_word(text, contract)), None)


def _has_word(text: str, category: str) -> bool:
    return not in_any_language("categories", category).isdisjoint(WORD.findall(text.lower()))


def _period_pattern(period: Period) -> re.Pattern[str]:
    return re.compile("|".join(sorted(in_any_language("periods", period))), re.IGNORECASE)


def _states_period(text: str, period: Period) -> bool:
    rivals = (rival for rival in PAPER_PERIODS if rival != period)
    return bool(_period_pattern(period).search(text)) and not any(_period_pattern(r).search(text) for r in rivals)


def _states_numbers(vacancy: Vacancy, numbers: list[Number]) -> bool:
    """Each of the input's numbers once, and no other."""
    return Counter(number.value for number in numbers) == Counter(numbers_of(vacancy).values())


def _is_well_spelt(number: Number, text: str, vacancy: Vacancy) -> bool:
    """A whole amount has no decimals. Any other has two, after a comma or the language's own mark."""
    decimals = _DECIMALS.search(text[number.start : number.end])
    if number.value % 1 == 0:
        return decimals is None
    return decimals is not None and len(decimals[2]) == 2 and decimals[1] in (",", decimal_mark(vacancy))
