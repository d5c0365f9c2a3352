"""The baseline of section 3.2 and Appendix A: the five commonest templates for each combination of categories."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from joblingua.writer.training.paper.features import categories_of, fill_template, numbers_of, spelt_values, to_template
from joblingua.writer.training.paper.lines import Line

TEMPLATES_PER_COMBINATION = 5
FULL_TIME_HOURS = 36
FULL_TIME = " FULLTIME"


def combination(line: Line) -> str:
    """Such as `nl salary MINSALARY MAXSALARY SALARYTYPE=month` (Tables 3 to 6)."""
    categories = (f"{name}={value}" for name, value in categories_of(line.vacancy).items())
    full_time = numbers_of(line.vacancy).get("FIXHOUR", 0) >= FULL_TIME_HOURS
    return " ".join([line.language, line.section, *spelt_values(line.vacancy), *categories]) + FULL_TIME * full_time


def learn_templates(lines: Iterable[Line]) -> dict[str, list[str]]:
    """Of equally common templates, the first in the training set wins."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in lines:
        counts[combination(line)][to_template(line)] += 1
    return {key: [text for text, _ in counts[key].most_common(TEMPLATES_PER_COMBINATION)] for key in sorted(counts)}


def from_templates(line: Line, templates: Mapping[str, Sequence[str]]) -> Line:
    """A line drawn by its own seed. It is empty, and so counts as wrong, if training had no such combination."""
    key = combination(line)
    choices = templates.get(key) or templates.get(key.removesuffix(FULL_TIME)) or [""]
    return line.saying(fill_template(random.Random(line.seed).choice(choices), line.vacancy))
