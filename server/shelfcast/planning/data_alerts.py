"""Alerts on data that is missing or looks wrong. Each function returns rows with a `message`."""

from datetime import timedelta

import polars as pl

from shelfcast.forecasting.history.succession import inherited
from shelfcast.periods import Calendar
from shelfcast.planning.wording import clause, exact
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

STALE_AFTER_PERIODS = 3
LATELY_STOPPED_DAYS = 70
LATELY_SOLD_DAYS = 28
MOST_UNLISTED = 20  # in one store; beyond it, stock probably lists part of the range on purpose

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


def old_count(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """Sales since a count are not taken off it: receipts since are unknown, and would be bought again."""
    counts = tables.stock.select(*SERIES_KEY, counted=pl.col("counted_at").dt.date())
    since = (
        tables.sales.lazy()
        .join(counts.filter(calendar.day(pl.col("counted")) < -1).lazy(), on=SERIES_KEY)
        .filter(pl.col("date").is_between("counted", calendar.as_of, "none"), pl.col("quantity") > 0)
        .group_by("store")
        .agg(pl.min("counted"), pl.sum("quantity"), items=pl.n_unique("sku"))
    )
    text = (
        "{} item(s) have sold {} since their stock was counted, on {} or later, but the count is taken as "
        "this morning's, so risks and orders may be too low: send today's stock."
    )
    message = pl.format(text, "items", exact("quantity"), "counted")
    return since.collect().with_columns(sku=None, message=message)


def no_stock_row(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """Some ERPs delete an empty bin's row, which drops an item from the plan just as it sells out."""
    first = calendar.as_of - timedelta(days=LATELY_SOLD_DAYS)
    unlisted = (
        tables.sales.lazy()
        .filter(pl.col("date").is_between(first, calendar.as_of, "left"), pl.col("quantity") > 0)
        .join(tables.stock.lazy(), on=SERIES_KEY, how="anti")
        .group_by(SERIES_KEY)
        .agg(pl.sum("quantity"))
        .collect()
        .join(tables.stock, on="store", how="semi")
        .join(tables.items.filter(~pl.col("active")), on="sku", how="anti")
    )
    heirs = inherited(unlisted.with_columns(old="sku"), tables.items)
    replaced = heirs.join(tables.stock, on=SERIES_KEY, how="semi").select("store", sku="old")
    unlisted = unlisted.join(replaced, on=SERIES_KEY, how="anti").sort(-pl.col("quantity"), "sku")
    one = (
        f"It sold {{}} in the last {LATELY_SOLD_DAYS} days but has no row in stock, so it is neither "
        "forecast nor ordered: add a row, with on_hand 0 if it is sold out, or mark it as not active."
    )
    many = (
        f"{{}} items sold in the last {LATELY_SOLD_DAYS} days but have no row in stock, so they are neither "
        "forecast nor ordered (the best sellers are {}): add rows for those to plan, with on_hand 0 if "
        "they are sold out."
    )
    few = pl.len().over("store") <= MOST_UNLISTED
    best = pl.col("sku").head(5).str.join(", ")
    items = unlisted.filter(few).select(*SERIES_KEY, message=pl.format(one, exact("quantity")))
    stores = unlisted.filter(~few).group_by("store").agg(items=pl.len(), best=best)
    stores = stores.select("store", message=pl.format(many, "items", "best"))
    return pl.concat([items, stores], how="diagonal")


def on_hold(lines: pl.DataFrame) -> pl.DataFrame:
    return lines.filter(pl.col("hold").is_not_null()).with_columns(message="hold")


def stopped_selling(lines: pl.DataFrame, orders: pl.DataFrame) -> pl.DataFrame:
    """With no stock it cannot sell again, so only a person can tell a long stock-out from its end."""
    text = (
        "Nothing has sold for {} days and there is no stock, so it counts as no longer selling and is not "
        "ordered: if it is still wanted, record those days as stock-outs in sales, or add an override with "
        "the extra units that you expect; if not, mark it as not active."
    )
    lately = pl.col("stopped") & (pl.col("silent_days") <= LATELY_STOPPED_DAYS)
    dropped = pl.col("supplier").is_not_null() & (pl.col("available") + pl.col("on_order") <= 0)
    return (
        lines.filter(lately, dropped, _STILL_BOUGHT, ~pl.any_horizontal("stale", "blocked"))
        .join(orders, on=SERIES_KEY, how="anti")
        .with_columns(message=pl.format(text, "silent_days"))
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
    return lines.filter(pl.col("supplier").is_null(), pl.col("hold").is_null(), _STILL_BOUGHT).with_columns(
        message=pl.lit(text)
    )


def new_item(lines: pl.DataFrame) -> pl.DataFrame:
    text = (
        "No sales yet, so the forecast is borrowed from similar items: check its first order, "
        "or name the item that it replaces."
    )
    new = ~pl.any_horizontal("has_sold", "warehouse")
    return lines.filter(new, _STILL_BOUGHT).with_columns(message=pl.lit(text))
