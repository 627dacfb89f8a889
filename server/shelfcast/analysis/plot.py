"""A picture of the demand classes."""

import io
import threading
import warnings

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from shelfcast.analysis.regions import Regions

COLOURS = {"low": "#0072b2", "medium": "#e69f00", "high": "#009e73", "unknown": "#bbbbbb"}
MOST_POINTS, MOST_BARS, LONGEST_LABEL = 5_000, 24, 28

_drawing = threading.Lock()  # matplotlib's fonts are shared between threads


def plot_classes(regions: Regions) -> bytes:
    """A PNG: the series on the two principal components, and each place's mix of classes."""
    with _drawing, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(12, 5.5), dpi=110, layout="constrained")
        points, bars = figure.subplots(1, 2, width_ratios=(3, 2))
        _scatter(points, regions)
        _mix(bars, regions.classes)
        figure.suptitle(f"Demand by locality, as of {regions.calendar.as_of}", fontweight="bold")
        figure.legend(*bars.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
        image = io.BytesIO()
        figure.savefig(image, format="png")
    return image.getvalue()


def _scatter(axes: Axes, regions: Regions) -> None:
    rows = regions.classes.drop_nulls("component_1")
    rows = rows.sample(min(rows.height, MOST_POINTS), seed=0)
    colours = rows["demand_class"].replace_strict(COLOURS, return_dtype=pl.String).to_list()
    size = np.clip(15_000 / (rows.height + 1), 6, 60)
    axes.scatter(rows["component_1"], rows["component_2"], size, colours, alpha=0.65, linewidths=0)
    explained = "" if regions.explained is None else f" ({regions.explained:.0%} of the variance)"
    silhouette = regions.silhouettes.with_pca
    axes.set_title(
        "Each item in each store" + ("" if silhouette is None else f": silhouette {silhouette:.2f}")
    )
    axes.set_xlabel(f"First principal component{explained}: more demand to the right")
    axes.set_ylabel("Second principal component")
    axes.spines[["top", "right"]].set_visible(False)


def _mix(axes: Axes, classes: pl.DataFrame) -> None:
    place = "region" if classes["region"].n_unique() > 1 else "store"
    shares = classes.group_by(place).agg(
        pl.sum("daily_demand"), *((pl.col("demand_class") == name).mean().alias(name) for name in COLOURS)
    )
    shown = shares.sort(-pl.col("daily_demand"), place).head(MOST_BARS).sort("high", place)
    left, rows = np.zeros(shown.height), np.arange(shown.height)
    for name, colour in COLOURS.items():
        if len(rates := classes.filter(demand_class=name)["daily_demand"]):
            typical = "" if name == "unknown" else f", typically {np.median(rates.to_numpy()):,.1f} a day"
            axes.barh(rows, shown[name], left=left, color=colour, label=f"{name}: {len(rates):,}{typical}")
            left += shown[name].to_numpy()
    axes.set_yticks(rows, [_label(name) for name in shown[place]], parse_math=False)
    margin = max(6 - shown.height, 0) / 2 + 0.6  # one bar should not fill the panel
    axes.set(xlim=(0, 1), ylim=(-margin, shown.height - 1 + margin))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    largest = f": the {MOST_BARS} largest of {shares.height:,}" if shares.height > MOST_BARS else ""
    axes.set_title(f"Share of the range, by {place}{largest}")
    axes.spines[["top", "right"]].set_visible(False)


def _label(name: str) -> str:
    text = " ".join(name.split()) or "(none)"
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
