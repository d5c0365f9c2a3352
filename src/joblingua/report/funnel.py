"""How many rows each step read, kept and dropped."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from joblingua.report.blocks import Cell, Row, Table, heads, number


class Counts(BaseModel):
    read: int
    kept: int
    dropped: dict[str, int]
    noted: dict[str, int]


def funnel_table(counts: Mapping[str, Mapping[str, Counts]], order: Sequence[str]) -> Table | None:
    """Each step that read anything. `order` lists the folders as the data flows; any others come last."""

    def reasons(found: Mapping[str, int]) -> Cell:
        ranked = sorted(found.items(), key=lambda reason: -reason[1])
        return Cell(";\n".join(f"{reason} ({count:,})" for reason, count in ranked), style="prose")

    rows = []
    for folder in sorted(counts, key=lambda folder: order.index(folder) if folder in order else len(order)):
        for step, tally in counts[folder].items():
            if tally.read:
                kept = Cell(f"{tally.kept:,}", bars=(tally.kept / tally.read,))
                name = Cell(step.replace("_", " "), folder)
                rows.append(Row([name, number(tally.read, 0), kept, reasons(tally.dropped), reasons(tally.noted)]))
    header = [*heads("Step", "Read", "Kept"), Cell("Dropped, and why", style="prose"), Cell("Noted", style="prose")]
    caption = "A step counts its own unit: a row of a parallel table gives several pairs, and a pair several examples."
    return Table("Data funnel", header, rows, caption, "funnel") if rows else None
