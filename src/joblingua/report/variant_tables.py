"""One variant up close: which fields it confuses, what that does to published shares, and which rows it dropped."""

from collections.abc import Mapping, Sequence

import pandas as pd

from joblingua.report.blocks import Cell, Row, Table, heads, number
from joblingua.report.run import Counts
from joblingua.scoring.intervals import labelled


def confusion_table(items: pd.DataFrame, split: str) -> Table | None:
    ads = labelled(items)
    if ads.empty:
        return None
    names = sorted({*ads["field"], *ads["predicted"]})
    counts = pd.crosstab(ads["field"], ads["predicted"]).reindex(index=names, columns=names, fill_value=0)
    rows = []
    for place, (true, row) in enumerate(zip(names, counts.to_numpy().tolist(), strict=True), 1):
        cells = [
            Cell(f"{count:,}", style="" if name == true else "wrong", heat=count / sum(row)) if count else Cell()
            for name, count in zip(names, row, strict=True)
        ]
        rows.append(Row([Cell(f"{place}. {true}"), *cells]))
    header = heads("True field, and predicted as", *(str(place) for place in range(1, len(names) + 1)))
    caption = "Ads of every test set. The tint is the share of the row: blue where right, orange where wrong."
    return Table(f"Confusion matrix on {split}", header, rows, caption, "matrix")


def shares_table(items: pd.DataFrame, split: str) -> Table | None:
    """What an observatory would publish from the predictions, beside the truth."""
    ads = labelled(items)
    if ads.empty:
        return None
    names = sorted({*ads["field"], *ads["predicted"]})
    languages = dict(list(ads.groupby("language")))
    shares = [
        [own[column].value_counts(normalize=True).reindex(names, fill_value=0) for column in ("field", "predicted")]
        for own in languages.values()
    ]
    longest = max(share.max() for pair in shares for share in pair)
    rows = []
    for name in names:
        pairs = [(true[name], predicted[name]) for true, predicted in shares]
        cells = [Cell(f"{a:.1%} → {b:.1%}", bars=(a / longest, b / longest)) for a, b in pairs]
        rows.append(Row([Cell(name), *cells]))
    misplaced = [Cell(f"{(true - predicted).abs().sum() / 2:.1%}") for true, predicted in shares]
    rows.append(Row([Cell("Misplaced share"), *misplaced], "total first"))
    header = [Cell("Job field"), *(Cell(str(code), f"n = {len(own):,}") for code, own in languages.items())]
    caption = (
        "The true share (grey), then the predicted one (blue). Errors that cancel out do not show here: the misplaced "
        "share is the part of all ads that would have to move to make the counts right."
    )
    return Table(f"True and predicted shares on {split}", header, rows, caption, "dense shares")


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
