"""The random sample that someone codes: drawing it, and reading it back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pandas

from joblingua.errors import InputError
from joblingua.files.atomic import new_file
from joblingua.files.reading import Row, read_rows
from joblingua.files.source import Readable, Source
from joblingua.files.writing import write_rows
from joblingua.statistics.ads import KNOWN, Ads
from joblingua.statistics.labels import ISCO_LEVELS, isco_cell, label_key, source_column
from joblingua.statistics.shares import Checked
from joblingua.text.markup import strip_markup

NO_JOB = "none"
"""What a coder writes for an ad that has no field. An empty cell is one that is not coded yet."""
RANDOM = "random"
"""In the column `order` of a review, the mark of an ad that may correct shares."""
SHOWN_CHARACTERS = 3000


@dataclass(frozen=True)
class Sample:
    rows: list[dict[str, str]]
    """Their `field` is empty, since a coder who sees the classifier's answer tends to agree with it."""
    fields: list[str]
    """The file's fields, to choose from."""


@dataclass(frozen=True)
class TrueLabels:
    by_position: dict[int, str]
    not_coded: int

    def among(self, predicted: pandas.Series) -> list[Checked]:
        """The checked ones of the ads with these labels."""
        found = predicted[predicted.index.isin(list(self.by_position))]
        return [Checked(label, self.by_position[position]) for position, label in zip(found.index, found, strict=True)]


def sample_ads(file: Readable, size: int, seed: int = 0, required: Sequence[str] = ()) -> Sample:
    """A simple random sample of the vacancies, in random order: any part from its top is a random sample too."""
    if size < 1:
        raise InputError(f"--sample is {size}. It must be 1 or more.")
    rng = Random(seed)
    chosen: list[Row] = []
    fields: set[str] = set()
    ids: dict[str, str] = {}
    vacancies: set[str] = set()
    for row in read_rows(file, KNOWN, required):
        ad = row["vacancy_id"] or row["title"]
        if ids.get(row.id, ad) != ad:
            raise InputError(
                f"{row.place}: the id {row.id} stands for two ads, so a sample cannot name it. Correct it."
            )
        is_repeat = row.id in ids or row["vacancy_id"] in vacancies
        ids[row.id] = ad
        if is_repeat:
            continue
        vacancies.add(row["vacancy_id"] or f"row {row.number}")
        fields.add(row["field"])
        if len(chosen) < size:
            chosen.append(row)
        elif (slot := rng.randrange(len(vacancies))) < size:
            chosen[slot] = row
    if not any(row["title"] or row["text"] for row in chosen):
        raise InputError(f"{Source.of(file)} has no title or text to code. Run analyze with --keep text.")
    rng.shuffle(chosen)
    rows = []
    for row in chosen:
        shown = {name: strip_markup(row[name])[:SHOWN_CHARACTERS] for name in ("title", "text")}
        rows.append({"id": row.id, "field": "", **shown, **{name: row[name] for name in required}})
    return Sample(rows, sorted(fields - {""}))


def write_sample(path: Path, sample: Sample) -> None:
    """A workbook also gets the fields as a drop-down list."""
    with new_file(path) as draft:
        write_rows(draft, sample.rows, list(sample.rows[0]))
        if path.suffix.lower() == ".xlsx":
            _make_fillable(draft, [*sample.fields, NO_JOB])


def _make_fillable(path: Path, choices: Sequence[str]) -> None:
    import openpyxl
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = openpyxl.load_workbook(path)
    ads, listed = workbook.worksheets[0], workbook.create_sheet("Choices")
    for number, choice in enumerate(choices, 1):
        listed.cell(number, 1, strip_markup(choice)).data_type = "s"
    drop_down = DataValidation(type="list", formula1=f"Choices!$A$1:$A${len(choices)}")
    drop_down.add(f"B2:B{ads.max_row}")
    ads.add_data_validation(drop_down)
    ads.freeze_panes = "A2"
    for column, width in {"B": 32, "C": 45, "D": 120}.items():
        ads.column_dimensions[column].width = width
    workbook.save(path)


def read_checked(file: Readable, ads: Ads, grouping: str) -> TrueLabels:
    """The true label of each checked ad, spelt as the classified ads spell it."""
    column = source_column(grouping)
    rows = list(read_rows(file, ("id", column, "order"), ("id", column)))
    positions = _positions(ads, {row["id"] for row in rows})
    spellings = {label_key(label): label for label in ads.labels[grouping].unique()}
    seen: set[str] = set()
    labels, not_coded = {}, 0
    for row in rows:
        found = positions.get(row["id"], set())
        if row["order"] not in ("", RANDOM):
            raise InputError(
                f"{row.place}: this ad was not drawn at random, so it cannot correct shares. Check a sample."
            )
        if row["id"] in seen:
            raise InputError(f"{row.place}: the id {row['id']} is repeated. Keep one row for each checked ad.")
        if not found:
            raise InputError(f"{row.place}: the id {row['id']!r} is unknown. Give the ads that the sample is from.")
        if len(found) > 1:
            raise InputError(f"{row.place}: {len(found)} ads have the id {row['id']}. Make the ads' ids unique.")
        seen.add(row["id"])
        if NO_JOB in (label_key(row[column]), label_key(row["field"])) and NO_JOB not in spellings:
            labels[min(found)] = ""
        elif label := isco_cell(row, ISCO_LEVELS[grouping]) if grouping in ISCO_LEVELS else row[column]:
            labels[min(found)] = spellings.setdefault(label_key(label), label)
        else:
            not_coded += 1
    if not labels:
        raise InputError(f"{Source.of(file)} has no ad with a {column}. Fill in that column.")
    return TrueLabels(labels, not_coded)


def _positions(ads: Ads, ids: set[str]) -> dict[str, set[int]]:
    """The row that stands for the vacancy of each id. A check of any of its postings holds for the vacancy."""
    positions: dict[str, set[int]] = {}
    for position, name in enumerate(ads.ids):
        if name in ids:
            positions.setdefault(name, set()).add(int(ads.first_posting[position]))
    return positions
