"""Every line's order quantity: the stores' first, and then that of each warehouse above them."""

from dataclasses import dataclass

import polars as pl

from shelfcast.arrays import Ints
from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.minimum_value import within_minimum_values
from shelfcast.planning.prices import priced, raised_to_breaks
from shelfcast.planning.quantities import with_quantities
from shelfcast.planning.supply import with_supply
from shelfcast.planning.warehouses.demand import add_store_orders, without_borrowed_demand
from shelfcast.planning.warehouses.rationing import AT_ONCE, BUYS_TOO_LITTLE, allotments
from shelfcast.tables.schema import Tables


@dataclass(frozen=True)
class Decided:
    forecast: Forecast  # in which a warehouse's demand includes its stores' orders
    lines: pl.DataFrame
    decisions: pl.DataFrame  # the orderable lines; `asked` is the `quantity` before a warehouse cut it


def supplied_lines(
    tables: Tables, forecast: Forecast, terms: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`with_supply`, and what the forecast knows of each line's past."""
    lines, coming = with_supply(terms, tables, forecast.calendar)
    lines = lines.with_columns(
        has_sold=forecast.has_sold,
        silent_days=forecast.silence * forecast.calendar.period.days,
        stopped=pl.Series(forecast.stopped) & ~lines["supplies"],
    )
    return lines, coming


def decide(tables: Tables, forecast: Forecast, terms: pl.DataFrame, breaks: pl.DataFrame) -> Decided:
    """`terms` is from `order_lines`."""
    lines, coming = supplied_lines(tables, forecast, terms)
    if not lines["warehouse"].any():
        return Decided(forecast, lines, _sized(lines, coming, forecast, breaks))

    forecast, decisions = without_borrowed_demand(forecast, lines), pl.DataFrame()

    def rationed(rows: Ints, decisions: pl.DataFrame) -> pl.DataFrame:
        shares = allotments(rows, tables, forecast, _asking(lines, decisions), coming)
        return decisions.update(shares, on="series")

    for depth in lines["depth"].unique().sort(descending=True):
        level = pl.col("depth") == depth
        if len(rows := lines.filter(level, "supplies")["series"].to_numpy()):
            decisions = rationed(rows, decisions)
            placed = decisions.select("series", day="due_day", quantity="quantity")
            add_store_orders(forecast, rows, tables, _asking(lines, decisions), pl.concat([coming, placed]))
        sized = _sized(lines.with_columns(orderable=pl.col("orderable") & level), coming, forecast, breaks)
        decisions = pl.concat([decisions, sized], how="diagonal")
        if len(rows := sized.filter("supplies", AT_ONCE, BUYS_TOO_LITTLE)["series"].to_numpy()):
            decisions = rationed(rows, decisions)
    return Decided(forecast, lines, priced(decisions.sort("series"), breaks))


def _asking(lines: pl.DataFrame, decisions: pl.DataFrame) -> pl.DataFrame:
    """Every line, with its order of today as far as that is decided."""
    orders = decisions["series", "asked", "quantity", "wanted"]
    lines = lines.join(orders, on="series", how="left", maintain_order="left")
    return lines.with_columns(pl.col("asked", "quantity", "wanted").fill_null(0))


def _sized(
    lines: pl.DataFrame, coming: pl.DataFrame, forecast: Forecast, breaks: pl.DataFrame
) -> pl.DataFrame:
    decisions = with_quantities(lines, coming, forecast).with_columns(quantity="fresh")
    return within_minimum_values(raised_to_breaks(decisions, breaks), breaks).with_columns(asked="quantity")
