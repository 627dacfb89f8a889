"""Which supplier each series buys from, and on what terms."""

import polars as pl

from shelfcast.periods import Calendar
from shelfcast.planning.schedule import with_schedule
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series

_OFFER = ["series", "supplier"]


def supplier_rows(tables: Tables) -> pl.DataFrame:
    """The rows of `suppliers` that hold for each series: a store's own hide that supplier's general ones."""
    rows = per_series(tables.suppliers.with_row_index("row"), tables.stock)
    return rows.filter(
        pl.col("supplier") != pl.col("store"),
        pl.col("chain_wide") == pl.col("chain_wide").min().over(_OFFER),
    )


def chosen_offers(rows: pl.DataFrame, tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """One row per series that has a supplier, with the terms of its smallest quantity and its schedule.

    While the preferred supplier is closed, the next one that can deliver sooner stands in for it,
    until the preferred one delivers again; `stands_in_for` then names the preferred one.
    """
    offers = (
        rows.with_columns(
            pl.col("priority", "row").min().over(_OFFER),
            pl.col("min_order_value").max().over("store", "supplier"),
        )
        .filter(pl.col("from_quantity") == pl.col("from_quantity").min().over(_OFFER))
        .sort("series", "chain_wide", "priority", "row", nulls_last=True)
    )
    preferred_due = pl.col("due_day").first().over("series")
    stands_in = (
        pl.col("supplier_closed").first().over("series")
        & (pl.col("order_day") == 0)
        & (pl.col("due_day") < preferred_due)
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
    priced = rows.join(lines.select(_OFFER), on=_OFFER).drop_nulls("unit_cost")
    return priced.select("series", "from_quantity", "unit_cost").sort("series", "from_quantity")
