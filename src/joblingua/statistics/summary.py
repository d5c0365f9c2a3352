"""Counts, shares and pay for each group of a file of classified ads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas

from joblingua.errors import InputError
from joblingua.files.reading import column_name
from joblingua.files.source import Readable
from joblingua.statistics.ads import ISCO_LEVELS, MONTH, Ads, read_ads
from joblingua.statistics.checking import TrueLabels, read_checked
from joblingua.statistics.pay import FEWEST_ADS, PAY_COLUMNS, UNSTATED, USABLE, WEEKLY_HOURS, PayScale
from joblingua.statistics.shares import Checked, corrected_shares, counted_share
from joblingua.vacancy.fields import Period

SHARE_COLUMNS = ("ads", "share", "low", "high", "corrected")
CLASSIFIED = ("field", *ISCO_LEVELS)
"""The groupings that a classifier may have got wrong."""


@dataclass(frozen=True)
class Summary:
    by: tuple[str, ...]
    """A share is that of the last grouping's value, among the ads that agree on the others."""
    columns: tuple[str, ...]
    rows: list[dict[str, Any]]
    notes: list[str]
    """What was counted, corrected and left out, in sentences."""


def summarize_file(
    file: Readable,
    *,
    by: Sequence[str] = (),
    checked: Readable | None = None,
    unique: bool = False,
    period: str = "month",
    currency: str | None = None,
    weekly_hours: float = WEEKLY_HOURS,
) -> Summary:
    """`checked` holds the true fields of a random sample. With `unique`, an ad that was posted again counts once."""
    groupings = _groupings(by, is_checked=checked is not None)
    scale = _pay_scale(period, currency, weekly_hours)
    ads = read_ads(file, groupings, unique, scale)
    truth = None if checked is None else read_checked(checked, ads, groupings[-1])
    rows = []
    for group, members in _outer_groups(ads, groupings[:-1]):
        rows += [group | row for row in _rows(ads, members, truth, scale)]
    columns = (*groupings, *SHARE_COLUMNS, *(() if ads.pay is None else PAY_COLUMNS))
    notes = [*_count_notes(ads, unique), *_correction_notes(ads, truth), *_pay_notes(ads, rows, scale)]
    return Summary(groupings, columns, [{name: row.get(name) for name in columns} for row in rows], notes)


def _groupings(by: Sequence[str], is_checked: bool) -> tuple[str, ...]:
    groupings = list(dict.fromkeys(map(column_name, by))) or ["field"]
    if is_checked and groupings[-1] not in CLASSIFIED:
        groupings = [*(name for name in groupings if name != "field"), "field"]
    for name in groupings:
        if name in (*SHARE_COLUMNS, *PAY_COLUMNS[:-2]):
            raise InputError(f"--by {name}: the output has a column of that name already. Rename it in the input.")
    return tuple(groupings)


def _pay_scale(period: str, currency: str | None, weekly_hours: float) -> PayScale:
    if period not in list(Period):
        raise InputError(f"--period {period} is not known. Use one of {', '.join(Period)}.")
    if not 1 <= weekly_hours <= 84:
        raise InputError(f"--weekly-hours is {weekly_hours:g}. Give a number from 1 to 84.")
    return PayScale(Period(period), weekly_hours, currency.upper() if currency else None)


def _outer_groups(ads: Ads, by: Sequence[str]) -> Iterator[tuple[dict[str, Any], "pandas.Series[str]"]]:
    """The ads that shares are taken of, each set as its values and its ads' labels under the last grouping."""
    counted = ads.groups[ads.counted]
    if not by:
        yield {}, counted.iloc[:, -1]
        return
    for values, members in counted.groupby(list(by)):
        yield {name: value or None for name, value in zip(by, values, strict=True)}, members.iloc[:, -1]


def _rows(ads: Ads, labels: "pandas.Series[str]", truth: TrueLabels | None, scale: PayScale) -> list[dict[str, Any]]:
    counts = {str(label): int(count) for label, count in labels.value_counts().items()}
    sample = []
    if truth is None:
        shares = {label: counted_share(count, len(labels)) for label, count in counts.items()}
    else:
        for position in labels.index.intersection(list(truth.by_position)):
            sample.append(Checked(labels[position], truth.by_position[position]))
        shares = corrected_shares(counts, sample)
    pay = {}
    if ads.pay is not None:
        pay = {label: scale.of_group(group) for label, group in ads.pay.loc[labels.index].groupby(labels)}
    in_own_order = labels.name in (MONTH, *ISCO_LEVELS)
    rows = []
    for label in sorted(shares, key=lambda label: (not label, 0 if in_own_order else -shares[label].share, label)):
        figures = {name: round(value, 6) for name, value in shares[label]._asdict().items()}
        row = {str(labels.name): label or None, "ads": counts.get(label, 0), **figures, "corrected": bool(sample)}
        rows.append(pay.get(label, {}) | row)
    return rows


def _count_notes(ads: Ads, unique: bool) -> Iterator[str]:
    counted = int(ads.counted.sum())
    merged = f", after {len(ads.counted) - counted:,} repeated postings were merged" if unique else ""
    yield f"{counted:,} ads are counted{merged}."
    for grouping, labels in ads.groups[ads.counted].items():
        if missing := int((labels == "").sum()):
            yield f"{missing:,} of them have no {grouping}, and make a group of their own."


def _correction_notes(ads: Ads, truth: TrueLabels | None) -> Iterator[str]:
    if truth is None:
        yield "The shares are uncorrected: their intervals cover chance, not the classifier's errors. See --checked."
        return
    used = sum(bool(ads.counted[position]) for position in truth.by_position)
    yield f"The shares are corrected for the classifier's errors by {used:,} checked ads. The counts are not."
    if repeats := len(truth.by_position) - used:
        yield f"{repeats:,} checked ads are repeated postings, and are not used."
    if truth.not_coded:
        yield f"{truth.not_coded:,} ads of the sample are not coded. If they were the hard ones, the shares are biased."
    if unknown := set(truth.by_position.values()) - {"", *ads.groups.iloc[:, -1].unique()}:
        yield f"The classifier never gave {', '.join(sorted(unknown))}. Check the spelling in the sample."


def _pay_notes(ads: Ads, rows: Sequence[Mapping[str, Any]], scale: PayScale) -> Iterator[str]:
    if ads.pay is None:
        return
    statuses = ads.pay.loc[ads.counted, "status"].value_counts().to_dict()
    in_groups = sum(row.get("pay_ads", 0) for row in rows)
    statuses["not stated in its group's currency"] = statuses.get(USABLE, 0) - in_groups
    yield (
        f"Pay is gross, per {scale.period.replace('_', ' ')}, and the middle of an ad's range. An ad without hours is "
        f"taken to have {scale.weekly_hours:g} a week. A group with fewer than {FEWEST_ADS} such ads shows no pay."
    )
    left_out = [f"{count:,} {why}" for why, count in statuses.items() if count and why not in (USABLE, UNSTATED)]
    if left_out:
        yield f"Stated pay that is left out: {'; '.join(left_out)}."
