"""Each line's own order quantity, before price breaks and the supplier's minimum order value."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled
from shelfcast.forecasting.demand import PATHS
from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.lots import best_quantity, most_in_time
from shelfcast.planning.needs import Line, path_needs
from shelfcast.planning.paths import MEDIAN, daily_totals, in_chunks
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
        demand = forecast.demand.take(rows, reach)
        figures[rows] = _size_all(records[rows], demand.paths(), demand.whole, arriving[rows], period_days)

    # Lines are grouped by reach, so that one long lead time does not lengthen every series' paths.
    groups = lines.filter("orderable").group_by("reach").agg("series")
    longest = max(groups["reach"], default=0)
    arriving = units_by_day(coming, lines.height, longest * period_days)
    for reach, series in groups.iter_rows():
        in_chunks(np.array(series), reach, partial(work, reach, arriving))
    return lines.hstack(pl.DataFrame(figures.round(9), FIGURES, orient="row")).filter("orderable")


@compiled
def _size_all(lines: NDArray[Any], paths: Floats, whole: Flags, arriving: Floats, period_days: int) -> Floats:
    figures = np.empty((len(lines), len(FIGURES)))
    for i in range(len(lines)):
        totals = daily_totals(paths[i], period_days, lines[i].elapsed, whole[i], lines[i].supplies)
        figures[i] = _size(lines[i], totals, arriving[i], period_days)
    return figures


@compiled
def _size(line: Line, totals: Floats, arriving: Floats, period_days: int) -> tuple[float, ...]:
    # An item that has stopped selling is bought again only once a sale is more likely than not.
    if line.stopped and np.median(totals[min(line.next_day, len(totals)) - 1]) < 1:
        totals = np.zeros_like(totals)
    needs = path_needs(line, totals, arriving, period_days)
    need, forever = needs.units[needs.end], np.full(PATHS, np.inf)

    wanted = rounded = best_quantity(line, needs, line.unit, line.unit, forever)
    if line.smallest != line.unit or line.step != line.unit:
        rounded = best_quantity(line, needs, line.smallest, line.step, forever)
    fresh, most = rounded, np.inf
    if line.shelf_life_days:
        most = most_in_time(needs.sellable, line.smallest, line.step)
        fresh = min(best_quantity(line, needs, line.smallest, line.step, needs.sellable), most)

    chance = (need - line.min_stock <= wanted + line.unit / 100).mean()
    at_stake = np.maximum(need - line.min_stock, 0.0).mean()
    median = np.partition(need, MEDIAN)[MEDIAN]
    return wanted, chance, rounded, fresh, most, median, at_stake, needs.left, needs.rate
