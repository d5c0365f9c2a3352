"""Pay or a schedule that is probably a typing error. It is written as given, with a warning."""

from decimal import Decimal

from joblingua.vacancy.fields import Contract, Period, Schedule, Vacancy
from joblingua.vacancy.problems import Problem

# Wide enough for youth wages and for directors, in full-time work.
USUAL_PAY = {
    Period.HOUR: (4, 400),
    Period.DAY: (30, 3_200),
    Period.WEEK: (180, 10_000),
    Period.FOUR_WEEKS: (740, 25_000),
    Period.MONTH: (800, 25_000),
    Period.YEAR: (10_000, 600_000),
}
# These are worth about the same. Pay in other currencies is judged by the width of its range alone.
COMPARABLE_CURRENCIES = ("EUR", "CHF", "GBP", "USD")
WIDEST_RANGE = 4
FULL_WEEK = 40
SHORTEST_WEEK = Decimal("0.1")
# The least that is called full time, and the least that is never called part time.
FULL_HOURS = (30, 40)
FULL_WORKLOAD = (80, 100)


def doubt_pay(vacancy: Vacancy) -> list[Problem]:
    """Why the pay looks mistyped, if it does. Hidden pay is not published, so it is not judged."""
    pay, period = vacancy.salary, vacancy.salary_period
    if pay is None or period is None or vacancy.hide_salary:
        return []
    bounds = [bound for bound in (pay.low, pay.high) if bound is not None]
    least, most = USUAL_PAY[period]
    comparable = vacancy.currency in COMPARABLE_CURRENCIES
    if max(bounds) > WIDEST_RANGE * min(bounds):
        cause = f"the maximum is over {WIDEST_RANGE} times the minimum"
    elif comparable and max(bounds) > most:
        cause = "it is unusually high"
    elif comparable and min(bounds) < least * _share_of_full_pay(vacancy):
        cause = "it is unusually low"
    else:
        return []
    found = f"{pay} {vacancy.currency} per {period.replace('_', ' ')}"
    message = f"the salary ({found}) is implausible: {cause}. Check the amounts and salary_period."
    return [Problem("salary", "implausible", None, found, message)]


def doubt_schedule(vacancy: Vacancy) -> list[Problem]:
    """`full_time` with 18 hours is written as given, but one of the two is probably wrong."""
    measures = ((vacancy.hours, " hours", FULL_HOURS), (vacancy.workload, "%", FULL_WORKLOAD))
    for bounds, unit, (least, full) in measures:
        if bounds is None:
            continue
        too_short = vacancy.schedule == Schedule.FULL_TIME and bounds.high is not None and bounds.high < least
        too_long = vacancy.schedule == Schedule.PART_TIME and bounds.low is not None and bounds.low >= full
        if too_short or too_long:
            message = f"the schedule ({vacancy.schedule}) is implausible for {bounds}{unit}. Check both."
            return [Problem("schedule", "implausible", None, str(vacancy.schedule), message)]
    return []


def _share_of_full_pay(vacancy: Vacancy) -> Decimal:
    if vacancy.contract in (Contract.INTERNSHIP, Contract.APPRENTICESHIP, Contract.STUDENT, Contract.ON_CALL):
        return SHORTEST_WEEK
    if vacancy.full_time_equivalent or vacancy.salary_period == Period.HOUR:
        return Decimal(1)
    if vacancy.hours:
        return min((vacancy.min_hours or Decimal(0)) / FULL_WEEK, Decimal(1))
    if vacancy.workload:
        return (vacancy.min_workload or Decimal(0)) / 100
    return SHORTEST_WEEK if vacancy.schedule in (Schedule.PART_TIME, Schedule.EITHER) else Decimal(1)
