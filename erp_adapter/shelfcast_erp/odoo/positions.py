"""Which series there are, what they have, and what is on its way to them."""

import polars as pl

from shelfcast_erp.odoo.stores import SERIES, VENDOR, on_local_clock, store_of, with_ids

ARCHIVED_REPORTED_DAYS = 56


def known_series(
    held: pl.DataFrame,
    open_moves: pl.DataFrame,
    rules: pl.DataFrame,
    products: pl.DataFrame,
    days: pl.DataFrame,
) -> pl.DataFrame:
    """What a warehouse has, had or expects. An archived product goes once nothing is left or has moved."""
    lately = pl.col("last_moved") > pl.col("today") - pl.duration(days=ARCHIVED_REPORTED_DAYS)
    past = held.join(days, on="warehouse").join(products, on="product")
    parts = [
        past.filter(pl.col("active") | lately | (pl.col("on_hand") != 0)).select(SERIES),
        open_moves.select(SERIES),
        open_moves.select(warehouse=pl.coalesce("sender", "first_sender"), product="product"),
        rules.select(SERIES),
    ]
    series = pl.concat(parts).unique().join(days, on="warehouse", how="semi")
    return series.join(products, on="product", how="semi").sort(SERIES)


def with_senders(series: pl.DataFrame, supplied: pl.DataFrame) -> pl.DataFrame:
    """A warehouse must buy what its stores order, even if it has never had any."""
    return pl.concat([series, supplied.select(warehouse="sender", product="product")]).unique().sort(SERIES)


def shelves(holds: pl.DataFrame, held: pl.DataFrame, open_moves: pl.DataFrame) -> pl.DataFrame:
    """`reserved` is all that is confirmed to leave, whether or not Odoo has set units aside for it."""
    leaving = open_moves.filter(~pl.col("draft")).group_by("product", warehouse="sender")
    return (
        holds.join(held, on=SERIES, how="left", maintain_order="left")
        .join(leaving.agg(reserved=pl.sum("quantity").round(6)), on=SERIES, how="left", maintain_order="left")
        .select(*SERIES, pl.col("on_hand", "reserved").fill_null(0), "hold")
    )


def stock(shelved: pl.DataFrame, hours: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    rows = with_ids(shelved.join(hours, on="warehouse", maintain_order="left"), warehouses)
    return rows.select("store", "sku", "on_hand", "reserved", "counted_at", "hold")


def open_orders(open_moves: pl.DataFrame, shelved: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    """What is promised beyond the stock will take the first confirmed deliveries, so those are left out."""
    owed = (pl.col("reserved") - pl.col("on_hand").clip(0)).clip(0)
    confirmed = pl.col("quantity") * ~pl.col("draft")
    taken = (owed - (confirmed.cum_sum() - confirmed).over(SERIES)).clip(0, confirmed)
    coming = (
        on_local_clock(open_moves, warehouses, "due")
        .join(shelved, on=SERIES)
        .sort(*SERIES, "due", "order_id", "quantity", "draft")
        .with_columns(quantity=(pl.col("quantity") - taken).round(6))
        .filter(pl.col("quantity") > 0)
    )
    return with_ids(coming, warehouses).select(
        *("store", "sku", "quantity", pl.col("due").dt.date(), "order_id"),
        supplier=VENDOR,
        status=pl.when("draft").then(pl.lit("draft")).otherwise(pl.lit("confirmed")),
        from_store=store_of(pl.coalesce("sender", "first_sender"), warehouses),
    )
