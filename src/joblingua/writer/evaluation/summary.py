"""The columns of the paper's Table 2 for each system, split and section, and the few headline figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from joblingua.scoring.overlap import corpus_overlap
from joblingua.vacancy.fields import Section
from joblingua.writer.evaluation.items import MODEL, SLOT_MODEL, SYSTEMS, TEMPLATES, TRAINED_BOOK, Item
from joblingua.writer.training.paper.accuracy import KINDS
from joblingua.writer.training.paper.lines import DEV, TEST, Line

ALL = "all"


def tabulate(items: Sequence[Item]) -> dict[str, Any]:
    """System -> split -> `all`, each section, and `places`. A figure that no line bears on is left out."""
    table: dict[str, Any] = {}
    for system in SYSTEMS:
        for split in (DEV, TEST):
            own = [item for item in items if (item.system, item.line.split) == (system, split)]
            real = [item for item in own if item.overlap]
            groups = {ALL: real} | {name.value: [i for i in real if i.line.section == name] for name in Section}
            if real:
                rows = {name: _row(group) for name, group in groups.items() if group}
                table.setdefault(system, {})[split] = rows | {"places": _places(own)}
    return table


def headline(table: dict[str, Any]) -> dict[str, Any]:
    """Dev figures at the top level, so that nobody picks a winner on test."""
    return _headline(table, DEV) | {TEST: _headline(table, TEST)}


def line_counts(lines: Iterable[Line]) -> dict[str, dict[str, int]]:
    """Split -> `section language` -> lines (Tables 9 and 10)."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in lines:
        counts[line.split][f"{line.section} {line.language}"] += 1
    return {split: dict(sorted(counts[split].items())) for split in sorted(counts)}


def _headline(table: dict[str, Any], split: str) -> dict[str, float]:
    def figure(system: str, *keys: str) -> Any:
        value = table
        for key in (system, split, *keys):
            value = value.get(key, {})
        return None if value == {} else value

    def against_templates(key: str) -> float | None:
        book, baseline = figure(TRAINED_BOOK, ALL, key), figure(TEMPLATES, ALL, key)
        return round(book / baseline, 2) if baseline else None

    figures = {
        "input_accuracy": figure(MODEL, ALL, "input_accuracy"),
        "language_accuracy": figure(MODEL, ALL, "language_accuracy"),
        "unseen_place_accuracy": figure(MODEL, "places", "unseen", "input_accuracy"),
        "slot_accuracy": figure(SLOT_MODEL, ALL, "checked_accuracy"),
        "write_accuracy": figure(TRAINED_BOOK, ALL, "checked_accuracy"),
        "vocabulary_ratio": against_templates("vocabulary"),
        "vetted_vocabulary_ratio": against_templates("vetted_vocabulary"),
    }
    return {name: value for name, value in figures.items() if value is not None}


def _share(verdicts: Iterable[bool | None]) -> float | None:
    given = [verdict for verdict in verdicts if verdict is not None]
    return round(fmean(given), 4) if given else None


def _accuracies(items: Sequence[Item]) -> dict[str, Any]:
    return {
        "lines": len(items),
        "input_accuracy": _share(item.verdict.correct for item in items),
        "checked_accuracy": _share(item.checked for item in items),
    }


def _row(items: Sequence[Item]) -> dict[str, Any]:
    row = _accuracies(items)
    row |= {f"{kind}_accuracy": _share(getattr(item.verdict, kind) for item in items) for kind in KINDS}
    row["language_accuracy"] = _share(item.right_language for item in items)
    for language in sorted({item.line.language for item in items}):
        row[f"language_accuracy_{language}"] = _share(i.right_language for i in items if i.line.language == language)
    row |= corpus_overlap([item.overlap for item in items if item.overlap])
    row["vocabulary"] = len({word for item in items for word in item.words})
    row["vetted_share"] = _share(item.vetted for item in items)
    row["vetted_vocabulary"] = len({word for item in items if item.vetted for word in item.words})
    return {name: value for name, value in row.items() if value is not None}


def _places(items: Sequence[Item]) -> dict[str, Any]:
    """`unseen` holds the probes too; `unseen_in_split` only the data set's own lines, as the paper's nine were."""
    groups = {
        "seen": [item for item in items if item.place == "seen"],
        "unseen": [item for item in items if item.place == "unseen"],
        "unseen_in_split": [item for item in items if item.place == "unseen" and item.overlap],
    }
    return {name: _accuracies(group) for name, group in groups.items() if group}
