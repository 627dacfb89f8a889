"""Each line's own order quantity, before price breaks and the supplier's minimum order value."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.across_paths import MEDIAN, path_median
from shelfcast.planning.chunks import in_chunks
from shelfcast.planning.daily_paths import daily_totals
from shelfcast.planning.lots import best_quantity, mean_sold, most_in_time
from shelfcast.planning.needs import path_needs
from shelfcast.planning.position import units_by_day

FIELDS = (
    pl.col("stock", "elapsed", "min_stock", "due_day", "next_day", "lead_time_sd_days"),
    pl.col("unit", "step", "smallest", "stopped", "supplies"),
    pl.col("shelf_life_days", "holding_cost").fill_null(0),
    pl.col("service_level").fill_null(np.nan),
    pl.col("shortage_cost").fill_null(0),
    pl.coalesce("unit_cost", "price", 0.0).alias("waste_cost"),
)
FIGURES = (
    "wanted",  # with no pack, minimum or shelf life
    "chance",  # of no stock-out in the cycle, with `wanted`
    "rounded",  # in the supplier's lots
    "fresh",  # and within the shelf life
    "most",  # the largest quantity that the shelf life allows
    "need",  # the median need; negative where stock is to spare
    "at_stake",  # the expected sales lost in the cycle, with no order
    "left",  # the expected stock just before the delivery
    "rate",  # mean demand per day from the delivery on; 0 if the item has stopped selling
)


def with_quantities(lines: pl.DataFrame, coming: pl.DataFrame, forecast: Forecast) -> pl.DataFrame:
    """The orderable lines, with FIGURES added. `coming` holds the deliveries to count on."""
    period_days = forecast.calendar.period.days
    records = lines.select(FIELDS).to_numpy(structured=True)
    figures = np.zeros((lines.height, len(FIGURES)))

    def work(reach: int, arriving: Floats, rows: Ints) -> None:
        sized = np.empty((len(rows), len(FIGURES)))
        demand = forecast.demand.take(rows, reach)
        _size_all(records[rows], demand.paths(), demand.whole, arriving[rows], period_days, sized)
        figures[rows] = sized.round(9)

    # Lines are grouped by reach, so that one long lead time does not lengthen every series' paths.
    groups = lines.filter("orderable").group_by("reach").agg("series")
    longest = max(groups["reach"], default=0)
    arriving = units_by_day(coming, lines.height, longest * period_days)
    for reach, series in groups.iter_rows():
        in_chunks(np.array(series), reach, partial(work, reach, arriving))
    return lines.hstack(pl.DataFrame(figures, FIGURES, orient="row")).filter("orderable")


@compiled
def _size_all(
    lines: NDArray[Any], paths: Floats, whole: Flags, arriving: Floats, period_days: int, figures: Floats
) -> None:
    forever = np.empty(PATHS)
    for path in range(PATHS):
        forever[path] = np.inf
    for i in range(len(lines)):
        line = lines[i]
        totals = daily_totals(paths[i], period_days, line.elapsed, whole[i], line.supplies)
        if line.stopped:
            _silence(totals, min(line.next_day, len(totals)) - 1)
        needs = path_needs(line, totals, arriving[i], period_days)
        need = needs.units[needs.end]

        wanted = rounded = best_quantity(line, needs, line.unit, line.unit, forever)
        if line.smallest != line.unit or line.step != line.unit:
            rounded = best_quantity(line, needs, line.smallest, line.step, forever)
        fresh, most = rounded, np.inf
        if line.shelf_life_days:
            most = most_in_time(needs.sellable, line.smallest, line.step)
            fresh = min(best_quantity(line, needs, line.smallest, line.step, needs.sellable), most)

        covered = 0
        for path in range(PATHS):
            covered += need[path] - line.min_stock <= wanted + line.unit / 100
        chance, at_stake = covered / PATHS, mean_sold(need, line.min_stock, np.inf)
        row = wanted, chance, rounded, fresh, most, path_median(need), at_stake, needs.left, needs.rate
        for column in range(len(FIGURES)):
            figures[i, column] = row[column]


@compiled
def _silence(totals: Floats, last_day: int) -> None:
    """An item that has stopped selling is bought again only once a sale is more likely than not."""
    selling = 0
    for path in range(PATHS):
        selling += totals[last_day, path] >= 1
    for day in range(len(totals) if selling <= MEDIAN else 0):
        for path in range(PATHS):
            totals[day, path] = 0
