"""The oracle that judges the guards can itself tell a kept fact from a changed one."""

import runpy
from pathlib import Path

import pytest

compare = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks/fact_oracle.py"))["compare"]


@pytest.mark.parametrize(
    ("source", "kept", "changed"),
    [
        ("lift 50 pounds", "50 Pfund heben", "50 £ heben"),
        ("until 5 pm", "bis 17 Uhr", "bis 5 Uhr"),
        ("$111,100", "111.100 $", "111,100 $"),
        ("£55-65k", "55.000–65.000 £", "55–65.000 £"),
        ("$3 million", "3 Mio. $", "3 $"),
        ("25 days", "25 Urlaubstage", "25 Wochen"),
        ("3 years", "dreijährige Praxis", "zweijährige Praxis"),
        ('<a href="https://example.org/a">here</a>', "hier (https://example.org/a)", "hier"),
        ("+44 20 7946 0000", "+44 20 7946 0000", "+44 20 7946 0001"),
    ],
)
def test_tells_a_kept_fact_from_a_changed_one(source, kept, changed):
    assert compare(source, kept)[1:] == ([], [])
    assert compare(source, changed)[1]
