"""A shape is what a line must say, without its values: vacancies of one shape can share their wording."""

from dataclasses import dataclass
from itertools import product

from joblingua.vacancy.fields import Contract, PayBasis, Period, Range, Schedule, Section, Vacancy

BOUNDS = ("fixed", "range", "from", "up_to")

# In a pattern of shapes, each of these stands for any one of its words.
FAMILIES = {
    "BOUNDS": BOUNDS,
    "PERIOD": tuple(period.value for period in Period),
    "WORKLOAD": tuple(f"workload_{bounds}" for bounds in BOUNDS),
    "SCHEDULE": tuple(schedule.value for schedule in Schedule),
    "CONTRACT": tuple(contract.value for contract in Contract),
}

_PATTERNS = (
    "salary BOUNDS PERIOD",
    "salary BOUNDS PERIOD full_time_equivalent",
    "salary BOUNDS PERIOD net",
    "salary BOUNDS PERIOD full_time_equivalent net",
    "salary hidden",
    "hours BOUNDS",
    "hours WORKLOAD",
    "hours SCHEDULE",
    "hours BOUNDS WORKLOAD",
    "hours BOUNDS SCHEDULE",
    "hours WORKLOAD SCHEDULE",
    "hours BOUNDS WORKLOAD SCHEDULE",
    "contract CONTRACT",
    "contract CONTRACT duration",
    "location place",
    "location remote",
    "location place remote",
    "location hybrid",
    "location place hybrid",
)
_IMPOSSIBLE = "contract permanent duration"
# A book of format 1 was written without these in mind, so its `contract CONTRACT` does not cover them.
_TRAITS_OF_FORMAT_2 = frozenset(
    {"net", "duration", "hybrid", "agency", "seasonal", "on_call", "apprenticeship", "student"}
)

_SLOTS_OF_BOUNDS = {"fixed": ("{}",), "range": ("min_{}", "max_{}"), "from": ("min_{}",), "up_to": ("max_{}",)}


@dataclass(frozen=True, order=True)
class Shape:
    """A section and the traits of its fields, such as `salary` with `range` and `month`."""

    section: Section
    traits: tuple[str, ...]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """`salary range month`, as a phrase book spells it."""
        return " ".join((self.section, *self.traits))

    @property
    def format(self) -> int:
        """The first format of phrase books that has this shape."""
        return 1 if _TRAITS_OF_FORMAT_2.isdisjoint(self.traits) else 2

    @property
    def slots(self) -> tuple[str, ...]:
        """The values that a phrase leaves open, each in braces: `min_salary` stands as `{min_salary}`."""
        slots: list[str] = []
        for trait in self.traits:
            bounds = trait.removeprefix("workload_")
            if bounds in BOUNDS:
                quantity = self.section if bounds == trait else "workload"
                slots += [slot.format(quantity) for slot in _SLOTS_OF_BOUNDS[bounds]]
            elif trait in ("place", "duration"):
                slots.append(trait)
        return tuple(slots)


def _spell_out(pattern: str) -> list[tuple[str, ...]]:
    return list(product(*(FAMILIES.get(word, (word,)) for word in pattern.split())))


_ALL = (Shape(Section(words[0]), words[1:]) for pattern in _PATTERNS for words in _spell_out(pattern))
SHAPES = {shape.name: shape for shape in _ALL if shape.name != _IMPOSSIBLE}
"""Every shape, by name."""


def shapes_matching(pattern: str) -> list[Shape]:
    """The shapes that a name, or a pattern such as `salary range PERIOD`, stands for. Empty if there are none."""
    if len(pattern.split()) > max(len(known.split()) for known in _PATTERNS):
        return []
    return [SHAPES[name] for name in map(" ".join, _spell_out(pattern)) if name in SHAPES]


def shape_of(vacancy: Vacancy, section: Section) -> Shape | None:
    """None if the section has no fields, or an amount without a period, or a permanent contract with a duration."""
    traits: tuple[str | None, ...]
    if section == Section.SALARY and vacancy.hide_salary:
        traits = ("hidden",)
    elif section == Section.SALARY:
        equivalent = "full_time_equivalent" if vacancy.full_time_equivalent else None
        net = "net" if vacancy.pay_basis == PayBasis.NET else None
        traits = (_bounds(vacancy.salary), vacancy.salary_period, equivalent, net)
    elif section == Section.HOURS:
        workload = _bounds(vacancy.workload)
        traits = (_bounds(vacancy.hours), workload and f"workload_{workload}", vacancy.schedule)
    elif section == Section.CONTRACT:
        traits = (vacancy.contract, "duration" if vacancy.contract_duration else None)
    else:
        mode = "hybrid" if vacancy.hybrid else "remote" if vacancy.remote else None
        traits = ("place" if vacancy.place else None, mode)
    return SHAPES.get(" ".join((section, *filter(None, traits))))


def _bounds(values: Range | None) -> str | None:
    if values is None:
        return None
    if values.low is None:
        return "up_to"
    if values.high is None:
        return "from"
    return "fixed" if values.low == values.high else "range"
