"""The stock and the deliveries that an order can count on. It is more than lowers the risk."""

from dataclasses import replace

import polars as pl

from shelfcast.periods import Calendar
from shelfcast.planning.position import CONFIRMED, open_orders
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

SHORTEST_GRACE_DAYS = 7

GRACE_DAYS = pl.max_horizontal("lead_time_days", SHORTEST_GRACE_DAYS)
STILL_EXPECTED = pl.col("day") >= -GRACE_DAYS
# Stock that has not sold for a while, with no reason, may not be there.
DOUBTFUL = (pl.col("silent_days") > 0) & ~pl.col("stopped")


def with_drafts(tables: Tables, lines: pl.DataFrame) -> Tables:
    """Count `lines` like a buyer's drafts: store, sku, quantity, due, and a `supplier` or a `from_store`."""
    drafts = lines.select(column for column in lines.columns if column in tables.open_orders)
    drafts = drafts.with_columns(status=pl.lit("draft"))
    return replace(tables, open_orders=pl.concat([tables.open_orders, drafts], how="diagonal"))


def with_supply(lines: pl.DataFrame, tables: Tables, calendar: Calendar) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The lines with their supply, and its deliveries as (series, day, quantity).

    Adds `promised` (to other stores, in draft transfers), `inherited` (from replaced items), the
    `stock` that results, `on_order`, and the parts of that which are `overdue` and due `after_cycle`.
    `drafted_on` is what it has yet to ship: buyers' drafts on a warehouse, and transfers beyond its stock.
    """
    terms = lines.select(*SERIES_KEY, "series", "heir", "blocked", "replaced", "lead_time_days")
    orders = open_orders(tables, calendar).join(terms, on=SERIES_KEY, how="left").filter(STILL_EXPECTED)
    usable = ~(pl.col("replaced") & pl.col("blocked"))  # a recalled item is no stock for its heir

    drafts = orders.filter(~CONFIRMED)
    leaving = drafts.group_by("sku", store="from_store").agg(promised=pl.sum("quantity"))
    bought = drafts.filter(pl.col("from_store").is_null()).group_by("sku", store="supplier")
    lines = (
        lines.join(leaving, on=SERIES_KEY, how="left", maintain_order="left")
        .join(bought.agg(drafted_on=pl.sum("quantity")), on=SERIES_KEY, how="left", maintain_order="left")
        .with_columns(pl.col("promised", "drafted_on").fill_null(0))
        .with_columns(
            promised=pl.min_horizontal("promised", "available"),
            drafted_on=pl.col("drafted_on") + (pl.col("promised") - pl.col("available")).clip(0),
        )
        .with_columns(stock=pl.col("available") - pl.col("promised"))
    )
    inherited = lines.filter("replaced", usable).group_by(series="heir").agg(inherited=pl.sum("stock"))

    # An overdue order is taken to come with the new one, so that all of it counts against that.
    coming = (
        orders.filter(usable)
        .select("day", "quantity", series="heir", late=pl.col("day") < 0)
        .join(lines.select("series", "due_day", "next_day"), on="series")
        .with_columns(day=pl.when("late").then("due_day").otherwise("day"))
    )
    on_order = coming.group_by("series").agg(
        on_order=pl.sum("quantity"),
        overdue=pl.col("quantity").filter("late").sum(),
        after_cycle=pl.col("quantity").filter(pl.col("day") >= pl.col("next_day")).sum(),
    )
    lines = (
        lines.join(inherited, on="series", how="left", maintain_order="left")
        .join(on_order, on="series", how="left", maintain_order="left")
        .with_columns(pl.col("inherited", "on_order", "overdue", "after_cycle").fill_null(0))
        .with_columns(stock=pl.col("stock") + pl.col("inherited"))
    )
    return lines, coming.select("series", "day", "quantity")
