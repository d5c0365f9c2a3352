"""A section's fields under the paper's feature names (Table 1), and where a line spells their values."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from joblingua.text.amounts import find_numbers, format_number
from joblingua.vacancy.fields import PayBasis, Range, Vacancy
from joblingua.writer.training.paper.lines import Line, name_pattern

LOCATION = "LOCATION"
TAG = re.compile(r"<([A-Z]+)>")


def numbers_of(vacancy: Vacancy) -> dict[str, Decimal]:
    """The numbers that a line must state."""
    salary = None if vacancy.hide_salary else vacancy.salary
    return _bounds("SALARY", salary) | _bounds("HOUR", vacancy.hours) | _bounds("WORKLOAD", vacancy.workload)


def categories_of(vacancy: Vacancy) -> dict[str, str]:
    """The features that a line puts in its own words."""
    paid = bool(vacancy.salary) and not vacancy.hide_salary
    features = {
        "HIDESALARY": vacancy.hide_salary and "true",
        "SALARYTYPE": paid and vacancy.salary_period,
        "CURRENCY": paid and vacancy.currency != "EUR" and vacancy.currency,
        "FULLTIMEEQUIVALENT": paid and vacancy.full_time_equivalent and "true",
        "NET": paid and vacancy.pay_basis == PayBasis.NET and "true",
        "SCHEDULE": vacancy.schedule,
        "CONTRACTTYPE": vacancy.contract,
        "CONTRACTDURATION": vacancy.contract_duration,
        "REMOTE": vacancy.remote and "true",
        "HYBRID": vacancy.hybrid and "true",
    }
    return {name: str(value) for name, value in features.items() if value}


def spelt_values(vacancy: Vacancy) -> dict[str, str]:
    """Each number and the place, as a cleaned line spells them: `2450`, `14,50`."""
    values = {name: _spell(name, value, vacancy) for name, value in numbers_of(vacancy).items()}
    return values | ({LOCATION: vacancy.place} if vacancy.place else {})


def to_template(line: Line) -> str:
    """`€2.800 - €3.000 gross` becomes `€<MINSALARY> - €<MAXSALARY> gross`."""
    text = line.text
    names = {value: name for name, value in numbers_of(line.vacancy).items()}
    in_thousands = False
    for number in reversed(find_numbers(text)):
        value = number.value * 1000 if in_thousands and number.value not in names else number.value
        if value in names:
            text = f"{text[: number.start]}<{names[value]}>{text[number.end :]}"
        in_thousands = number.in_thousands
    return name_pattern(line.vacancy.place).sub(f"<{LOCATION}>", text) if line.vacancy.place else text


def fill_template(template: str, vacancy: Vacancy) -> str:
    values = spelt_values(vacancy)
    return TAG.sub(lambda tag: values.get(tag[1], tag[0]), template)


def respell(line: Line) -> Line:
    """The line with its own values in the paper's spelling. Other numbers stay as they are."""
    return line.saying(fill_template(to_template(line), line.vacancy))


def with_numbers(vacancy: Vacancy, numbers: Mapping[str, Decimal]) -> Vacancy:
    """The inverse of `numbers_of`."""
    for name, field in (("SALARY", "salary"), ("HOUR", "hours"), ("WORKLOAD", "workload")):
        for bound in ("min", "max"):
            value = numbers.get(f"FIX{name}", numbers.get(f"{bound.upper()}{name}"))
            vacancy = replace(vacancy, **{f"{bound}_{field}": value})  # type: ignore[arg-type]
    return vacancy


def _bounds(name: str, bounds: Range | None) -> dict[str, Decimal]:
    if bounds is None:
        return {}
    named = {"FIX": bounds.low} if bounds.low == bounds.high else {"MIN": bounds.low, "MAX": bounds.high}
    return {f"{kind}{name}": value for kind, value in named.items() if value is not None}


def decimal_mark(vacancy: Vacancy) -> str:
    return format_number(Decimal("0.5"), vacancy.language or "en", vacancy.currency)[1]


def _spell(name: str, value: Decimal, vacancy: Vacancy) -> str:
    has_cents = name.endswith("SALARY") and value % 1
    return (f"{value:.2f}" if has_cents else f"{value.normalize():f}").replace(".", decimal_mark(vacancy))
