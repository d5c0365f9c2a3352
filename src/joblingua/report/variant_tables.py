"""One variant up close: which fields it confuses, and what that does to published shares."""

import pandas as pd

from joblingua.report.blocks import Cell, Row, Table, heads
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
