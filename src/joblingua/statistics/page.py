"""A summary as one HTML file with charts, which loads nothing and runs no script."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from joblingua.files.atomic import new_file
from joblingua.statistics.summary import Summary

Rows = Sequence[dict[str, Any]]


@dataclass(frozen=True)
class Panel:
    title: str
    lines: list[tuple[str, dict[str, Any]]]
    """Each a label, and the summary's row."""


def write_page(path: Path, summary: Summary) -> None:
    environment = jinja2.Environment(loader=jinja2.PackageLoader("joblingua.statistics"), autoescape=True)
    paid = [row for row in summary.rows if row.get("pay_median") is not None]
    most_pay: dict[str | None, float] = {}
    for row in paid:
        most_pay[row["currency"]] = max(row["pay_q3"], most_pay.get(row["currency"], 0))
    page = environment.get_template("summary.html").render(
        summary=summary,
        share_panels=_share_panels(summary),
        most_share=max(row["high"] for row in summary.rows),
        pay_panels=_panels(paid, _pay_title, summary.by),
        most_pay=most_pay,
    )
    with new_file(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _share_panels(summary: Summary) -> list[Panel]:
    """With months and fields, a panel for each field shows how its share moves."""
    if len(summary.by) == 1:
        return _panels(summary.rows, lambda row: "", summary.by)
    return _panels(summary.rows, lambda row: _label(row, summary.by[-1:]), summary.by[:-1])


def _panels(rows: Rows, title_of: Callable[[dict[str, Any]], str], labelled_by: Sequence[str]) -> list[Panel]:
    panels: dict[str, Panel] = {}
    for row in rows:
        title = title_of(row)
        panels.setdefault(title, Panel(title, [])).lines.append((_label(row, labelled_by), row))
    return list(panels.values())


def _pay_title(row: dict[str, Any]) -> str:
    return f"{row['currency'] or 'Unknown currency'} per {row['salary_period'].replace('_', ' ')}"


def _label(row: dict[str, Any], groupings: Sequence[str]) -> str:
    return ", ".join(row[name] or f"no {name}" for name in groupings)
