"""Alerts on goods that will not sell in time. Each function returns rows with a `message`."""

import polars as pl

from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.demand_so_far import demand_before
from shelfcast.planning.supply import DOUBTFUL
from shelfcast.planning.wording import about, clause, exact

OVERSTOCK_DAYS = 60  # past the end of the cycle

_LIFE = pl.col("shelf_life_days")


def shelf_life(lines: pl.DataFrame, decisions: pl.DataFrame, forecast: Forecast) -> pl.DataFrame:
    """An order that the shelf life cut; failing that, stock on hand that will spoil even if it is fresh."""
    cut = pl.format(
        "The order is cut from {} to {}, as more would not sell within its shelf life of {} days: "
        "expect gaps on the shelf, or order more often or in smaller lots.",
        exact("rounded"),
        exact("fresh"),
        _LIFE,
    )
    spoils = pl.format(
        "Of the {} in stock, about {} or more will not sell within its shelf life of {} days: "
        "mark it down or move it.",
        exact("available"),
        about("unsold"),
        _LIFE,
    )
    perishable = lines.filter(_LIFE.is_not_null(), ~pl.col("warehouse"))
    unsold = pl.col("available") - demand_before(forecast, perishable, _LIFE, 0.95)
    spoiling = perishable.with_columns(unsold=unsold).filter(pl.col("unsold") >= pl.col("unit"))
    both = [
        decisions.filter(pl.col("most") < pl.col("rounded")).select("store", "sku", message=cut),
        spoiling.select("store", "sku", message=spoils),
    ]
    return pl.concat(both).unique(["store", "sku"], keep="first")


def overstock(lines: pl.DataFrame, forecast: Forecast) -> pl.DataFrame:
    """More than the smallest order would be left long after the cycle, even if demand is high."""
    days = pl.col("next_day") + OVERSTOCK_DAYS
    # Stock that may not be there is counted first, and a replaced item's is judged with its heir.
    lines = lines.filter("has_sold", ~DOUBTFUL, ~pl.any_horizontal("warehouse", "replaced"))
    supply = pl.col("stock") + pl.col("on_order") - pl.col("after_cycle")
    lines = lines.with_columns(
        supply=supply,
        surplus=supply - pl.col("min_stock") - demand_before(forecast, lines, days, 0.95),
        expected=demand_before(forecast, lines, days),
    )
    text = "{} is in stock or due soon, for a demand of about {} in {} days: {}move it or mark it down."
    cancel = clause(pl.col("on_order") > 0, "cancel what is on order, ")
    return lines.filter(pl.col("surplus") > pl.col("smallest")).with_columns(
        message=pl.format(text, exact("supply"), about("expected"), days, cancel)
    )
