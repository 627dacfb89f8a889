"""Alerts on warehouses. Each function returns rows with a `message`."""

import polars as pl

from shelfcast.planning.wording import exact


def warehouse_short(decisions: pl.DataFrame) -> pl.DataFrame:
    """On the warehouse's series."""
    cut = (pl.col("quantity") < pl.col("asked")).sum()
    on_warehouses = decisions.filter(pl.col("ships_from").is_not_null()).group_by("sku", store="supplier")
    orders = on_warehouses.agg(pl.sum("asked", "quantity"), cut=cut).filter(pl.col("cut") > 0)
    text = (
        "Its stores need {} today and get {}, in whole packs where they save the most sales, so {} order(s) "
        "are cut: bring a delivery forward, or let the stores buy elsewhere."
    )
    return orders.with_columns(message=pl.format(text, exact("asked"), exact("quantity"), "cut"))


def order_cut(decisions: pl.DataFrame) -> pl.DataFrame:
    """An order that is cut to nothing has no line whose reason could say so."""
    text = "It needs {}, but {} is short and has none for it today: buy elsewhere, or expect a gap."
    dropped = decisions.filter(pl.col("asked") > 0, pl.col("quantity") == 0)
    return dropped.with_columns(message=pl.format(text, exact("asked"), "supplier"))


def warehouse_demand(lines: pl.DataFrame) -> pl.DataFrame:
    """Orders on a warehouse that does not list the item."""
    warehouses = lines.filter("warehouse")["store"].unique().implode()
    unlisted = lines.filter(
        pl.col("supplier").is_in(warehouses), pl.col("ships_from").is_null(), "active", ~pl.col("replaced")
    )
    text = (
        "{} store(s) order it from this warehouse, which has no row for it in stock, so it is not bought "
        "for them: add a row, with on_hand 0 if there is none."
    )
    stores = unlisted.group_by("sku", store="supplier").agg(stores=pl.len())
    return stores.with_columns(message=pl.format(text, "stores"))
