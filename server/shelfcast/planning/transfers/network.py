"""What a transfer policy is given: the stores' positions, and the moves that are allowed today."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
import polars.selectors as cs

from shelfcast.arrays import Floats
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import MAX_HORIZON_DAYS, Calendar
from shelfcast.planning.closures import blocked_series, closed_stores
from shelfcast.planning.costs import with_costs
from shelfcast.planning.supply import DOUBTFUL
from shelfcast.tables.links import NO_TRANSFERS
from shelfcast.tables.schema import Tables


@dataclass(frozen=True)
class Network:
    tables: Tables
    forecast: Forecast  # a warehouse's demand is its stores' orders
    lines: pl.DataFrame  # every series, with its terms, supply, costs (never empty) and `movable` units
    coming: pl.DataFrame  # series, day, quantity: the deliveries to count on
    routes: pl.DataFrame  # sender and receiver (rows of `lines`), the `day` of arrival, and unit_cost


type TransferPolicy = Callable[[Network], Floats]  # the units to send on each route


def lay_out(tables: Tables, forecast: Forecast, lines: pl.DataFrame, coming: pl.DataFrame) -> Network:
    """`lines` have their supply, and are `rationed` where a short warehouse can give no more than `coming`.

    Adds the days on which an order could arrive (`gap_end`) and the one after it (`cycle_end`).
    """
    restocked, lateness = pl.col("restocked") & ~pl.col("rationed"), pl.col("lead_time_sd_days")
    known_days = pl.col("reach") * forecast.calendar.period.days
    cycle_end = pl.when("restocked").then(pl.col("next_day") + lateness.ceil()).otherwise(known_days)
    gap_end = pl.when(restocked).then(pl.col("due_day") + lateness.round()).otherwise(cycle_end)
    lines = with_costs(lines, tables).with_columns(
        gap_end=gap_end.clip(0, known_days).cast(pl.Int64),
        cycle_end=cycle_end.clip(1, known_days).cast(pl.Int64),
        restocked=restocked,
    )
    spare = (pl.col("available") - pl.col("promised") - pl.col("drafted_on") - pl.col("min_stock")).clip(0)
    whole_units = (spare / pl.col("unit")).round(6).floor() * pl.col("unit")
    stays = DOUBTFUL | pl.col("blocked") | pl.col("replaced")
    lines = lines.with_columns(movable=pl.when(stays).then(0.0).otherwise(whole_units))
    return Network(tables, forecast, lines, coming, _routes(tables, forecast.calendar, lines))


def _routes(tables: Tables, calendar: Calendar, lines: pl.DataFrame) -> pl.DataFrame:
    """One row per lane and item, by group and item."""
    stores = pl.Enum(lines["store"].unique())
    ends = pl.col("from_store", "to_store").cast(stores, strict=False)
    lines = lines.with_columns(pl.col("store").cast(stores), item=pl.col("sku").rank("dense"))
    senders = lines.filter(pl.col("movable") > 0).select("group", "item", from_store="store", sender="series")
    barred = pl.any_horizontal("blocked", "replaced", cs.by_name(NO_TRANSFERS, require_all=False))
    receivers = lines.filter(~barred, pl.col("hold").is_null()).select(
        "item", "shelf_life_days", to_store="store", receiver="series"
    )
    under_way = (
        tables.open_orders.filter(pl.col("quantity") > 0)
        .select("sku", from_store="store", to_store="from_store")
        .drop_nulls()
        .join(lines.select("sku", "item").unique(), on="sku")
        .select("item", ends)
    )
    routes = (
        senders.sort("group", "item", "sender")
        .join(_open_lanes(tables, calendar).with_columns(ends), on="from_store", maintain_order="left_right")
        .join(receivers, on=["to_store", "item"], maintain_order="left")
        .join(under_way, on=["from_store", "to_store", "item"], how="anti", maintain_order="left")
        .filter(pl.col("day") < pl.col("shelf_life_days").fill_null(MAX_HORIZON_DAYS))
    )
    blocked = blocked_series(lines, tables, calendar).on(
        routes["receiver"].to_numpy(), routes["day"].to_numpy()
    )
    return routes.filter(~blocked).select("sender", "receiver", "day", "unit_cost")


def _open_lanes(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """The lanes whose sender is open today, with the first `day` on which the receiver can take the goods."""
    lanes = tables.lanes.sort("from_store", "to_store")
    start, end = (
        closed_stores(lanes.select(store=end), tables, calendar) for end in ("from_store", "to_store")
    )
    possible = ~end.grid[end.row] & (np.arange(MAX_HORIZON_DAYS) >= lanes["days"].to_numpy()[:, None])
    return lanes.with_columns(day=possible.argmax(axis=1)).filter(
        ~start.grid[start.row, 0] & possible.any(axis=1)
    )
