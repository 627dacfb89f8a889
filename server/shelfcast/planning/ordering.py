"""The purchase orders to place on the as-of date."""

from dataclasses import dataclass

import polars as pl

from shelfcast.forecasting.forecast import Forecast
from shelfcast.planning.lines import order_lines
from shelfcast.planning.minimum_value import within_minimum_values
from shelfcast.planning.offers import price_breaks
from shelfcast.planning.outlook import demand_before
from shelfcast.planning.outputs import ORDERS
from shelfcast.planning.prices import raised_to_breaks
from shelfcast.planning.quantities import with_quantities
from shelfcast.planning.reasons import reason
from shelfcast.planning.supply import with_supply
from shelfcast.planning.wording import date_of
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.schema import Tables


@dataclass(frozen=True)
class Proposal:
    orders: pl.DataFrame  # with the columns of ORDERS
    lines: pl.DataFrame  # every series, with its terms and its supply
    decisions: pl.DataFrame  # the lines that may be ordered today, with each step to their quantity


def propose_orders(tables: Tables, forecast: Forecast) -> Proposal:
    """`forecast` must cover `plan.lookahead` periods."""
    calendar = forecast.calendar
    suppliers = supplier_rows(tables)
    lines, coming = with_supply(order_lines(tables, calendar, suppliers), tables, calendar)
    reach = max(lines["reach"].unique(), default=0)
    if forecast.demand.horizon < reach:
        raise ValueError(
            f"orders look {reach} periods ahead, but the forecast covers {forecast.demand.horizon}"
        )
    lines = lines.with_columns(
        has_sold=forecast.has_sold,
        silent_days=forecast.silence * calendar.period.days,
        stopped=forecast.stopped,
    )
    # Its forecast is borrowed from shops, and says nothing of what they will order from it.
    lines = lines.with_columns(demand_unknown=pl.col("warehouse") & ~pl.col("has_sold"))

    breaks = price_breaks(suppliers, lines)
    decisions = with_quantities(lines, coming, forecast).with_columns(quantity="fresh")
    decisions = within_minimum_values(raised_to_breaks(decisions, breaks), breaks)

    bought = decisions.filter(pl.col("quantity") > 0)
    start, end = (demand_before(forecast, bought, pl.col(day)) for day in ("due_day", "next_day"))
    cycle_demand = pl.when("demand_unknown").then(0.0).otherwise(end - start)
    orders = bought.with_columns(cycle_demand=cycle_demand).with_columns(
        packs=(pl.col("quantity") / pl.col("pack_size").fill_null(1)).round(6),
        due=date_of(pl.col("due_day"), calendar),
        reason=reason(calendar),
    )
    return Proposal(orders.select(ORDERS.names()).cast(ORDERS), lines, decisions)
