"""Alerts on data that is missing or looks wrong. Each function returns rows with a `message`."""

import polars as pl

from shelfcast.periods import Calendar
from shelfcast.planning.wording import clause, exact
from shelfcast.tables.schema import Tables

STALE_AFTER_PERIODS = 3

_STILL_BOUGHT = pl.col("active") & ~pl.col("replaced")


def stale_data(tables: Tables, calendar: Calendar, lines: pl.DataFrame) -> pl.DataFrame:
    """A store with no sales at all has yet to open, and is left out."""
    past = pl.col("date") < calendar.as_of
    last = tables.sales.lazy().filter(past).group_by("store").agg(last=pl.max("date")).collect()
    closed = (
        tables.store_days.filter("closed", past)
        .join(last, on="store")
        .filter(pl.col("date") > pl.col("last"))
    )
    open_days = -calendar.day(pl.col("last")) - pl.col("closed_days").fill_null(0)
    return (
        last.join(lines.filter(~pl.col("warehouse")), on="store", how="semi")
        .join(closed.group_by("store").len("closed_days"), on="store", how="left")
        .filter(open_days > STALE_AFTER_PERIODS * calendar.period.days)
        .with_columns(
            sku=None,
            message=pl.format(
                "The store's sales stop on {}: check its feed and its stock before placing its orders.",
                "last",
            ),
        )
    )


def negative_stock(lines: pl.DataFrame) -> pl.DataFrame:
    text = (
        "The books show {} in stock, which counts as none: count the shelf, and look for an unbooked receipt."
    )
    return lines.filter(pl.col("on_hand") < 0).with_columns(message=pl.format(text, exact("on_hand")))


def phantom_stock(lines: pl.DataFrame) -> pl.DataFrame:
    explained = pl.any_horizontal("stale", "warehouse", "blocked")
    return lines.filter(pl.col("silent_days") > 0, pl.col("available") > 0, ~explained).with_columns(
        message=pl.concat_str(
            pl.format(
                "Nothing has sold for {} days, which is beyond chance, though the books show {}: "
                "count the shelf and correct the stock",
                "silent_days",
                exact("available"),
            ),
            clause(pl.col("stopped"), ", or delist the item, which counts as no longer selling"),
            pl.lit("."),
        )
    )


def no_supplier(lines: pl.DataFrame) -> pl.DataFrame:
    text = "No supplier is listed, so nothing is ordered: add one, or mark the item as not active."
    return lines.filter(pl.col("supplier").is_null(), _STILL_BOUGHT).with_columns(message=pl.lit(text))


def new_item(lines: pl.DataFrame) -> pl.DataFrame:
    text = (
        "No sales yet, so the forecast is borrowed from similar items: check its first order, "
        "or name the item that it replaces."
    )
    new = ~pl.any_horizontal("has_sold", "warehouse")
    return lines.filter(new, _STILL_BOUGHT).with_columns(message=pl.lit(text))
