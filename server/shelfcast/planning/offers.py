"""Which supplier each series buys from, and on what terms."""

import polars as pl

from shelfcast.periods import Calendar
from shelfcast.planning.schedule import with_schedule
from shelfcast.tables.links import OFFER, by_preference, warehouses
from shelfcast.tables.schema import Tables


def chosen_offers(rows: pl.DataFrame, tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """One row per series that has a supplier, with the terms of its smallest quantity and its schedule.

    While the preferred supplier is closed, the next one that can deliver sooner stands in for it,
    until the preferred one delivers again; `stands_in_for` then names the preferred one.
    """
    offers = by_preference(rows.with_columns(pl.col("min_order_value").max().over("store", "supplier")))
    names = warehouses(tables).implode()
    preferred_due = pl.col("due_day").first().over("series")
    stands_in = (
        pl.col("supplier_closed").first().over("series")
        & (pl.col("order_day") == 0)
        & (pl.col("due_day") < preferred_due)
        & ~(pl.col("store").is_in(names) & pl.col("supplier").is_in(names))  # or they might close a circle
    )
    return (
        with_schedule(offers, tables, calendar)
        .with_columns(
            stands_in_for=pl.when(stands_in).then(pl.col("supplier").first().over("series")),
            next_day=pl.when(stands_in)
            .then(pl.min_horizontal("next_day", preferred_due))
            .otherwise("next_day"),
        )
        .sort(pl.col("stands_in_for").is_null(), maintain_order=True)
        .unique("series", keep="first")
        .drop("store", "sku", "row", "chain_wide", "priority", "supplier_closed")
    )


def price_breaks(rows: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """series, from_quantity, unit_cost: the prices of each line's supplier, by rising quantity."""
    priced = rows.join(lines.select(OFFER), on=OFFER).drop_nulls("unit_cost")
    return priced.select("series", "from_quantity", "unit_cost").sort("series", "from_quantity")
