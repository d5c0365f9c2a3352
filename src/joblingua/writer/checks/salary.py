"""Which amounts in a text are the pay, and whether they are the vacancy's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from joblingua.writer.checks.quantities import (
    PERIODS,
    QUALIFIERS,
    Quantity,
    Unit,
    closest,
    compare,
    join_bounds,
    read_quantities,
    values_of,
)
from joblingua.writer.checks.sentences import Sentence, Term, clause, leading, reaches
from joblingua.writer.problems import Problem
from joblingua.writer.vacancy import Period, Range, Vacancy

# Amounts that a reader takes for this period's pay without being told.
OBVIOUS = {Period.HOUR: (5, 150), Period.MONTH: (1_000, 15_000), Period.YEAR: (18_000, 1_000_000)}
FULL_WEEK_HOURS = 35

_TRAILING = PERIODS | {
    "currency",
    "gross",
    "net",
    "filler",
    "open",
    "close",
    "comma",
    "or",
    "or_more",
    "or_less",
    "pay",
}
_LEADING = PERIODS | {"gross", "net", "filler", "starting", "from", "up_to", "full_time"}


@dataclass(frozen=True)
class Pay:
    """An amount that may be the pay, and what the words around it say of it."""

    quantity: Quantity
    labelled: bool
    """A word such as `salary` names it."""
    periods: frozenset[str]
    gross: bool
    net: bool

    @property
    def certain(self) -> bool:
        return self.labelled or self.gross or self.net or bool(self.periods)


def check_salary(vacancy: Vacancy, sentences: Sequence[Sentence], strict: bool) -> list[Problem]:
    expected = vacancy.salary
    if expected is None or vacancy.hide_salary:
        return []
    stated = read_pay(sentences)
    # An amount that nothing names may still be the pay, but not beside one that is named.
    likely = stated if not any(pay.labelled for pay in stated) else [pay for pay in stated if pay.certain]
    if not likely:
        return [Problem.missing("salary", expected)]
    likely.sort(key=lambda pay: (pay.periods != {vacancy.salary_period}, pay.net, not pay.labelled))
    quantity = closest(join_bounds([pay.quantity for pay in _in_order(likely)]), expected)
    if quantity.states(expected) or not quantity.values & values_of(expected):
        best = closest([pay.quantity for pay in likely], expected)
        quantity = best if best.states(expected) or not quantity.states(expected) else quantity
    pay = next(pay for pay in likely if _position(pay.quantity) == _position(quantity))
    problems = compare("salary", expected, quantity) or _conflicts(expected, pay, likely)
    problems += _check_period(vacancy, pay, likely, strict) + _check_currency(vacancy, pay, strict)
    if pay.net and not pay.gross:
        problems.append(Problem.wrong("salary", "gross pay", "net pay", "net_for_gross"))
    if vacancy.full_time_equivalent and not any(map(_states_full_week, _with_next(sentences, quantity.sentence))):
        problems.append(Problem.missing("full_time_equivalent", "that the pay is for a full week"))
    return problems


def check_hidden_salary(vacancy: Vacancy, sentences: Sequence[Sentence], salary_line: bool) -> list[Problem]:
    """In a salary line any amount that is not an extra gives the pay away. Elsewhere it must look like pay."""
    hidden = values_of(vacancy.salary or Range())
    for pay in read_pay(sentences):
        if salary_line or pay.certain or pay.quantity.values & hidden:
            return [Problem.wrong("salary", "no amount, as the salary is hidden", pay.quantity.bounds, "leaked")]
    return []


def read_pay(sentences: Sequence[Sentence]) -> list[Pay]:
    """Every amount but those that the text gives to something else, such as a bonus or a travel allowance."""
    return [pay for sentence in sentences for pay in _pay_in(sentence)]


def _pay_in(sentence: Sentence) -> Iterator[Pay]:
    previous_end, previous_is_extra = -1, False
    for quantity in read_quantities(sentence):
        if quantity.unit not in (Unit.MONEY, None):
            continue
        before = _outside_brackets(quantity.before(min(24, quantity.first - previous_end - 1)))
        label = _label(before)
        trailing = leading([*quantity.inside(), *_up_to_next_amount(quantity.after(8))], _TRAILING | {"dash", "to"})
        trailing |= leading(_up_to_next_amount(quantity.after(8)), _TRAILING)
        if quantity.unit is None and not _bare_amount(quantity, label is not None and label < 6, trailing):
            continue
        named_after = reaches(quantity.after(4), {"pay"}, QUALIFIERS)
        is_extra = (label is None and previous_is_extra and not trailing & {"gross", "pay"}) or _is_extra(
            quantity, before[label] if label is not None else None
        )
        previous_end, previous_is_extra = quantity.last, is_extra and not named_after
        if previous_is_extra:
            continue
        own = leading(before, _LEADING | {"currency", "colon"})
        if label is not None:
            own |= before[label].tags | leading(before[label + 1 :], _LEADING)
            own |= leading(before[:label][::-1], _LEADING | {"open", "close"})
        periods = _first_period([*quantity.inside(), *quantity.after(8)], trailing) | (
            own & PERIODS if label is not None else set()
        )
        tags = own | trailing
        labelled = label is not None or named_after
        yield Pay(quantity, labelled, periods or _distant_period(quantity, before), "gross" in tags, "net" in tags)


def _outside_brackets(before: Sequence[Term]) -> list[Term]:
    """`salary (with bonus) of €3000` is about the salary. Brackets that hold only qualifiers stay."""
    kept: list[Term] = []
    depth = 0
    for term in before:
        depth += "close" in term.tags
        if not depth or term.tags & (PERIODS | {"gross", "net", "from", "up_to"}) and not any(t.number for t in before):
            kept.append(term)
        depth -= bool(depth) and "open" in term.tags
    return kept


def _up_to_next_amount(after: Sequence[Term]) -> Sequence[Term]:
    """In `€3000 (net €2400)` the word `net` is the second amount's."""
    for index, term in enumerate(after):
        if term.tags & {"open", "comma", "or"}:
            rest = next((t for t in after[index + 1 :] if not t.tags & (_TRAILING | {"colon"})), None)
            if rest is not None and rest.number and "currency" in leading(after[index + 1 :], _TRAILING | {"colon"}):
                return after[:index]
    return after


def _label(before: Sequence[Term]) -> int | None:
    """The nearest word that says what an amount is for. `salary including bonus` names a salary."""
    for index, term in enumerate(before):
        if "other" in term.tags and reaches(before[index + 1 :], {"including"}, {"filler", "other", "and", "percent"}):
            if any("pay" in earlier.tags for earlier in before[index:]) and _set_apart(before[:index]):
                continue
            return index
        if term.tags & {"pay", "other"}:
            return index
    return None


def _set_apart(between: Sequence[Term]) -> bool:
    return any(term.tags & {"colon", "comma", "between", "gross"} for term in between)


def _is_extra(quantity: Quantity, label: Term | None) -> bool:
    if label is not None and "other" in label.tags:
        return True
    if reaches(quantity.after(3), {"other"}, {"currency", "gross", "net"}):
        return True
    added = reaches(quantity.before(4), {"plus", "and", "with"}, {"currency", "filler", "up_to"})
    return (label is None or added) and reaches(quantity.after(7), {"other"}, QUALIFIERS | {"in"}, spare=1)


def _bare_amount(quantity: Quantity, labelled: bool, trailing: frozenset[str]) -> bool:
    """Whether a number without a currency is money, and not a year, an age or a count."""
    number = quantity.sentence.terms[quantity.last].number
    low = min(quantity.values)
    if trailing & {"gross", "net"} or (labelled and trailing & PERIODS):
        return low >= 5
    if number and number.in_thousands:
        return labelled or bool(trailing & PERIODS)
    year = 1990 <= low <= 2040 and quantity.sentence.quote(quantity.first, quantity.first).isdigit()
    named = reaches(quantity.before(6), {"pay"}, _LEADING | {"colon", "between"})
    return low >= 500 and not year and (named or bool(trailing & PERIODS and not quantity.before(1)))


def _first_period(following: Sequence[Term], trailing: frozenset[str]) -> frozenset[str]:
    return next((term.tags & PERIODS for term in following if term.tags & PERIODS & trailing), frozenset())


def _distant_period(quantity: Quantity, before: Sequence[Term]) -> frozenset[str]:
    """`Every month you earn €3000`, but not the week of `40 hours a week`."""
    for term in clause(quantity.after(10)):
        if term.number or term.tags & {"other", "hours", "weekly_hours"}:
            break
        if term.tags & PERIODS and "duration" not in term.tags:
            return term.tags & PERIODS
    for index, term in enumerate(before):
        if term.tags & PERIODS and "duration" not in term.tags:
            counted = any(t.number or t.tags & {"hours", "other", "duration"} for t in before[index + 1 : index + 3])
            return frozenset() if counted else term.tags & PERIODS
    return frozenset()


def _position(quantity: Quantity) -> int:
    return quantity.sentence.terms[quantity.first].start


def _in_order(stated: Sequence[Pay]) -> list[Pay]:
    return sorted(stated, key=lambda pay: _position(pay.quantity))


def _conflicts(expected: Range, pay: Pay, stated: Sequence[Pay]) -> list[Problem]:
    """An ad that has the salary right in one sentence may still have an old one in another."""
    for other in stated:
        comparable = other.labelled and other.periods == pay.periods and other.net == pay.net
        elsewhere = other.quantity.sentence is not pay.quantity.sentence
        if comparable and elsewhere and not other.quantity.values <= values_of(expected):
            return [Problem.wrong("salary", expected, f"also {other.quantity.bounds}", "conflicting")]
    return []


def _check_period(vacancy: Vacancy, pay: Pay, stated: Sequence[Pay], strict: bool) -> list[Problem]:
    period = vacancy.salary_period
    # `from €3000, rising in steps to €4000 a month` names its period once.
    halves = (other for other in stated if other.quantity.values <= values_of(vacancy.salary or Range()))
    periods = pay.periods or next((other.periods for other in halves if other.periods), frozenset())
    if period is None or periods == {period}:
        return []
    if periods:
        return [Problem.wrong("salary_period", period, min(periods - {period}))]
    return [] if not strict and _obvious(period, pay.quantity.values) else [Problem.missing("salary_period", period)]


def _obvious(period: Period, values: set[Decimal]) -> bool:
    return period in OBVIOUS and OBVIOUS[period][0] <= max(values) <= OBVIOUS[period][1]


def _check_currency(vacancy: Vacancy, pay: Pay, strict: bool) -> list[Problem]:
    currencies = pay.quantity.currencies
    if wrong := currencies - {vacancy.currency}:
        return [Problem.wrong("currency", vacancy.currency, min(wrong))]
    return [Problem.missing("currency", vacancy.currency)] if strict and not currencies else []


def _with_next(sentences: Sequence[Sentence], sentence: Sentence) -> Iterator[Sentence]:
    """The pay's sentence, and any other that gives a basis, such as `This is based on 40 hours`."""
    return (other for other in sentences if other is sentence or other.tags & {"basis", "fte"})


def _states_full_week(sentence: Sentence) -> bool:
    if any(term.tags & {"full_time", "fte"} and not sentence.negated(i) for i, term in enumerate(sentence.terms)):
        return True
    least = {Unit.HOURS: FULL_WEEK_HOURS, Unit.PERCENT: 100}
    return any(q.unit in least and min(q.values) >= least[q.unit] for q in read_quantities(sentence))
