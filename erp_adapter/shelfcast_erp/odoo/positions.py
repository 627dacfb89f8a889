"""Which series there are, what they have, and what is on its way to them."""

import polars as pl

from shelfcast_erp.odoo.stores import SERIES, VENDOR, on_local_clock, store_of, with_ids

ARCHIVED_REPORTED_DAYS = 56
FEWEST_RESERVED_DAYS = 28

_CONFIRMED = pl.col("quantity") * ~pl.col("draft")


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


def reservations(
    open_moves: pl.DataFrame, suppliers: pl.DataFrame, days: pl.DataFrame, warehouses: pl.DataFrame
) -> pl.DataFrame:
    """What is confirmed to leave, whether or not Odoo has set units aside for it.

    A delivery is left out while there is time for an order after the next one, with a week to spare.
    """
    reach = pl.col("lead_time_days") + 2 * pl.col("review_days").fill_null(7) + 7
    reaches = suppliers.group_by("store", "sku").agg(reach=reach.max())
    last_day = pl.col("today") + pl.duration(days=pl.max_horizontal("reach", FEWEST_RESERVED_DAYS))
    leaving = open_moves.filter(~pl.col("draft")).select("product", "quantity", "due", warehouse="sender")
    return (
        with_ids(leaving.join(days, on="warehouse"), warehouses)
        .join(reaches, on=["store", "sku"], how="left")
        .filter(pl.col("due").dt.date() <= last_day)
        .group_by(SERIES)
        .agg(reserved=pl.sum("quantity").round(6))
        .sort(SERIES)
    )


def shelves(
    holds: pl.DataFrame, held: pl.DataFrame, reserved: pl.DataFrame, open_moves: pl.DataFrame
) -> pl.DataFrame:
    """What is `owed` beyond the stock takes the first confirmed deliveries. The rest must be bought on top
    of the usual need, which is what `min_stock` does.
    """
    rows = holds
    for part in (held, reserved, open_moves.group_by(SERIES).agg(coming=_CONFIRMED.sum())):
        rows = rows.join(part, on=SERIES, how="left", maintain_order="left")
    owed = (pl.col("reserved") - pl.col("on_hand").clip(0)).clip(0)
    return rows.with_columns(pl.col("on_hand", "reserved", "coming").fill_null(0)).select(
        *SERIES,
        "on_hand",
        "reserved",
        "hold",
        owed=owed,
        min_stock=(owed - pl.col("coming")).clip(0).round(6),
    )


def stock(shelved: pl.DataFrame, hours: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    rows = with_ids(shelved.join(hours, on="warehouse", maintain_order="left"), warehouses)
    return rows.select("store", "sku", "on_hand", "reserved", "min_stock", "counted_at", "hold")


def open_orders(open_moves: pl.DataFrame, shelved: pl.DataFrame, warehouses: pl.DataFrame) -> pl.DataFrame:
    """Less what is `owed`."""
    taken = (pl.col("owed") - (_CONFIRMED.cum_sum() - _CONFIRMED).over(SERIES)).clip(0, _CONFIRMED)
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
