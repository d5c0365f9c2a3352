"""The page's charts, as SVG. A variant keeps its colour and marker through all of a comparison's charts."""

import io
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from joblingua.report.blocks import Chart
from joblingua.report.comparison import Comparison, Entry
from joblingua.report.translator_tables import Point, correlation, labelled_sets, set_scores
from joblingua.report.writer_tables import section_figures
from joblingua.scoring.plots import BASE, PERPLEXITIES, lineage
from joblingua.writer.evaluation.summary import ALL

WIDTH = 11
GREY = "#7b8494"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#222222")
MARKERS = "osD^vP"
BASELINE_MARKERS = "X*<>ph"
STYLE: Any = {
    **{"svg.fonttype": "none", "svg.hashsalt": "joblingua", "text.parse_math": False, "font.size": 10},
    **{"font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"], "axes.titlesize": 11},
    **{"axes.spines.top": False, "axes.spines.right": False, "axes.edgecolor": GREY, "axes.axisbelow": True},
    **{"axes.grid": True, "grid.color": "#e8ebf0", "legend.frameon": False, "axes.titlelocation": "left"},
}


def class_boxes(comparison: Comparison, split: str) -> Chart | None:
    sets, entries = labelled_sets(comparison, split), [*comparison.variants, *comparison.baselines]
    if not sets:
        return None
    with _panels(len(sets), 0.8 + 0.26 * len(entries), sharey=True) as (panels, svg):
        for axes, name in zip(panels, sets, strict=True):
            for place, entry in enumerate(entries):
                if classes := set_scores(entry, split, name).get("classes"):
                    colour = _look(comparison, entry)["color"]
                    axes.boxplot(
                        [own["f1"] for own in classes.values()],
                        positions=[place],
                        widths=0.6,
                        orientation="horizontal",
                        patch_artist=True,
                        manage_ticks=False,
                        boxprops={"facecolor": (colour, 0.3), "edgecolor": colour},
                        medianprops={"color": colour, "linewidth": 2.5},
                        flierprops={"markeredgecolor": colour, "markersize": 4},
                        whiskerprops={"color": colour},
                        showcaps=False,
                    )
            axes.set_yticks(range(len(entries)), [entry.label for entry in entries])
            axes.set(title=name, xlim=(-0.04, 1.04), ylim=(len(entries) - 0.4, -0.6))
    caption = "Each box holds the middle half of the job fields' F1, and its thick line is their median."
    return Chart(f"Per-class F1 on {split}", svg.getvalue(), caption)


def bleu_against_f1(comparison: Comparison, points: Mapping[str, Sequence[Point]]) -> Chart | None:
    if not points:
        return None
    looks = {entry.name: _look(comparison, entry) for entry in comparison.variants}
    with _panels(len(points), 3) as (panels, svg):
        for axes, (name, own) in zip(panels, points.items(), strict=True):
            for point in own:
                axes.plot(point.bleu, point.f1, linestyle="", markersize=8, **looks[point.name])
            r = correlation([point.bleu for point in own], [point.f1 for point in own]).text
            axes.set(title=f"{name}: r = {r}" if r else name, xlabel="BLEU", ylabel="Weighted F1")
            axes.margins(0.12)
            _cap_ticks(axes)
    caption = "A point is a variant, on a test set with German references. A correlation needs three variants."
    return Chart("BLEU against F1 on dev", svg.getvalue(), caption)


def accuracy_against_variety(comparison: Comparison, split: str) -> Chart | None:
    section = comparison.parts()[0] if len(comparison.parts()) == 1 else ALL
    rows = {entry: section_figures(entry, split, section) for entry in (*comparison.variants, *comparison.baselines)}
    if not any(rows.values()):
        return None
    words = {"vocabulary": "Distinct words", "vetted_vocabulary": "Distinct words in true lines that claim no more"}
    with _panels(2, 3.2, sharey=True) as (panels, svg):
        for axes, (key, name) in zip(panels, words.items(), strict=True):
            for entry, row in rows.items():
                if key in row:
                    axes.plot(row[key], row["checked_accuracy"], linestyle="", markersize=9, **_look(comparison, entry))
            axes.set_xlabel(name)
            axes.margins(0.1)
        _cap_ticks(panels[0])
        panels[0].set_ylabel("Lines that the checker finds true")
    caption = (
        "Up and to the right is better. A model gains words by inventing claims too, so the right panel counts only "
        "wording that the phrase book's gate admits. The books are scored after guards."
    )
    return Chart(f"Accuracy against variety on {split}", svg.getvalue(), caption)


def writer_curves(comparison: Comparison) -> Chart | None:
    entries = (*comparison.variants, *comparison.baselines)
    training = {entry: entry.run.stored.details.get("training", {}).get(entry.system) for entry in entries}
    curves = [(_look(comparison, entry), own["curve"]) for entry, own in training.items() if own]
    caption = "Dev accuracy picks the epoch, and may be measured on a part of dev."
    return _curves(curves, {"loss": "Training loss", "dev_accuracy": "Dev accuracy"}, caption, log=False)


def translator_curves(comparison: Comparison) -> Chart | None:
    curves: list[tuple[dict[str, Any], list[dict[str, Any]]]] = []
    for entry in comparison.variants:
        rows = lineage(entry.run.stored.training)
        base = [row for row in rows if row["run"] == BASE]
        if base and base not in [curve for _, curve in curves]:
            curves.append(({"color": GREY, "marker": ".", "label": "base model"}, base))
        if len(rows) > len(base):
            # Training perplexity jumps with the data, so only the generic one goes on from the base model's.
            start = [{key: v for key, v in row.items() if key != "train_perplexity"} for row in base[-1:]]
            curves.append((_look(comparison, entry), start + rows[len(base) :]))
    caption = (
        "Each variant's last adaptation goes on from the base model. Generic perplexity rises as it forgets. "
        "Training perplexity is on each variant's own data and vocabulary, so it does not rank them. "
        "Variants that share a model share a line."
    )
    titles = dict(zip(PERPLEXITIES, ("Training perplexity", "Perplexity on generic dev text"), strict=True))
    return _curves(curves, titles, caption, log=True)


def _curves(curves: Sequence[tuple[Any, Any]], titles: Mapping[str, str], caption: str, log: bool) -> Chart | None:
    keys = [key for key in titles if any(key in row for _, rows in curves for row in rows)]
    if not keys:
        return None
    with _panels(len(keys), 3.2) as (panels, svg):
        for axes, key in zip(panels, keys, strict=True):
            for look, rows in curves:
                if points := [(row["updates"], row[key]) for row in rows if key in row]:
                    axes.plot(*zip(*points, strict=True), markersize=4, linewidth=1.4, **look)
            axes.set(title=titles[key], xlabel="Updates")
            if log and axes.dataLim.y1 > 4 * axes.dataLim.y0:
                axes.set_yscale("log")
                axes.yaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
                axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    return Chart("Learning curves", svg.getvalue(), caption)


def _cap_ticks(axes: Axes) -> None:
    """A share's axis gets a margin, but no tick above 1."""
    low, high = axes.get_ylim()
    axes.set_yticks([tick for tick in axes.get_yticks() if max(low, 0) <= tick <= min(high, 1 + 1e-9)])


def _look(comparison: Comparison, entry: Entry) -> dict[str, Any]:
    if entry.is_variant:
        place = comparison.variants.index(entry)
        look = {"color": COLOURS[place % len(COLOURS)], "marker": MARKERS[place % len(MARKERS)]}
        return look | {"label": entry.label, "zorder": 2 + 1 / (1 + place)}
    place = comparison.baselines.index(entry)
    return {"color": GREY, "marker": BASELINE_MARKERS[place % len(BASELINE_MARKERS)], "label": entry.label}


@contextmanager
def _panels(count: int, height: float, sharey: bool = False) -> Iterator[tuple[list[Axes], io.BytesIO]]:
    """Yield panels to draw on, and a buffer that holds the figure, with one legend, once the block ends."""
    columns = 2 if count == 4 else min(count, 3)
    rows, svg = math.ceil(count / columns), io.BytesIO()
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(WIDTH, height * rows), layout="constrained")
        panels = list(figure.subplots(rows, columns, sharey=sharey, squeeze=False).flat)
        for spare in panels[count:]:
            spare.remove()
        yield panels[:count], svg
        lines = {name: line for axes in panels for line, name in zip(*axes.get_legend_handles_labels(), strict=True)}
        if lines:
            figure.legend(lines.values(), lines.keys(), loc="outside right upper")
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
