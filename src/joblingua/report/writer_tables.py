"""Table 2 of Lőrincz et al. (2022), with the checker's accuracy beside the paper's rules."""

from typing import Any

from joblingua.report.blocks import Cell, Row, Table, heads, number
from joblingua.report.comparison import Comparison, Entry
from joblingua.report.ranking import row_style
from joblingua.vacancy.fields import Section
from joblingua.writer.evaluation.items import TEMPLATES
from joblingua.writer.evaluation.summary import ALL

LANGUAGE = "language_accuracy_"
OVERLAPS = {"meteor": "METEOR", "bleu_1": "BLEU-1", "bleu_2": "BLEU-2", "rouge_1": "ROUGE-1", "rouge_2": "ROUGE-2"}
ACCURACIES = {"binary": "Binary", "categorical": "Categ.", "numeric": "Numeric", "checked": "Checker"}


def section_figures(entry: Entry, split: str, section: str) -> dict[str, Any]:
    """The entry's stored row of Table 2. Empty unless that row is about just the lines under comparison."""
    lines = entry.on(split)
    lines = lines[~lines["probe"] & ((lines["section"] == section) | (section == ALL))]
    row = entry.run.stored.details.get("systems", {}).get(entry.system, {}).get(split, {}).get(section, {})
    return dict(row) if row.get("lines") == len(lines) else {}


def paper_table(comparison: Comparison, split: str) -> Table:
    templates = [entry for entry in comparison.baselines if entry.system == TEMPLATES]
    entries = [*templates, *comparison.variants, *(entry for entry in comparison.baselines if entry not in templates)]
    figures = {
        (section, entry): row
        for section in Section
        for entry in entries
        if (row := section_figures(entry, split, section))
    }
    languages = sorted({key for row in figures.values() for key in row if key.startswith(LANGUAGE)})
    columns = {key: Cell(name) for key, name in OVERLAPS.items()}
    columns |= {key: Cell(key.removeprefix(LANGUAGE), "language") for key in languages}
    columns |= {f"{kind}_accuracy": Cell(name, "accuracy") for kind, name in ACCURACIES.items()}
    rows, previous = [], None
    for (section, entry), row in figures.items():
        first, previous = section != previous, section
        epoch = entry.run.stored.details.get("training", {}).get(entry.system, {}).get("chosen_epoch")
        cells = [Cell(section.capitalize(), f"n = {row['lines']:,}") if first else Cell()]
        cells += [Cell(entry.name, style="name"), number(epoch, 0)]
        cells += [number(row[key] * (1 if "bleu" in key else 100), 1) if key in row else Cell() for key in columns]
        cells += [number(row.get("vocabulary"), 0)]
        rows.append(Row(cells, f"{row_style(comparison, entry)} {'first' * first}"))
    caption = (
        "In percent, as in the paper. Binary, categorical and numeric accuracy follow the paper's rules; the checker "
        "is that of joblingua check. The two books are scored after guards, and every other writer before."
    )
    header = [Cell("Section"), Cell("Writer", style="name"), Cell("Epoch"), *columns.values(), *heads("Words")]
    return Table(f"The paper's Table 2 on {split}", header, rows, caption, "dense paper")
