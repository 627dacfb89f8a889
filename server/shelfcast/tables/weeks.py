"""Telling weekly rows of `sales` from daily ones, and lining them up with the as-of date."""

import polars as pl

from shelfcast.errors import InputError
from shelfcast.periods import WEEKDAYS, Calendar, Period
from shelfcast.tables.schema import Tables

LEAST_SHARE_OF_ROWS = 0.75
FEWEST_WEEKS = 3  # for a store to count as weekly when the others are not

# Returns and stock-outs are often dated by the day, whatever the sales are.
_TELLING = (pl.col("quantity") > 0) | ((pl.col("quantity") == 0) & (pl.col("stockout").fill_null(0) == 0))


def weekly_stores(sales: pl.DataFrame, period: Period = Period.WEEK) -> pl.DataFrame:
    """The stores whose rows are weeks, and the `weekday` on which those start (Monday is 1).

    The rows must fall mostly on one weekday, with at most one stray date for every two weeks.
    With daily periods a row is always a day: see `period_for`.
    """
    if period is Period.DAY:
        return pl.DataFrame(schema={"store": pl.String, "weekday": pl.Int8})
    dates = _count(sales, "store", "date")
    own = _usual_weekday(dates).filter(pl.col("weeks") >= FEWEST_WEEKS)
    chain = _usual_weekday(dates.group_by("date").agg(pl.sum("len"), store=pl.lit("")))
    others = dates.select("store").unique().join(chain.drop("store"), how="cross")
    return pl.concat([own, others]).unique("store", keep="first").select("store", "weekday")


def row_period(sales: pl.DataFrame, period: Period) -> Period:
    """What a row stands for: a week only if it does in every store."""
    if period is Period.DAY or _plainly_daily(sales):
        return Period.DAY
    weekly = weekly_stores(sales, period)
    daily = _count(sales, "store").join(weekly, on="store", how="anti")
    return Period.WEEK if weekly.height and daily.is_empty() else Period.DAY


def period_for(tables: Tables, stated: Period | None) -> Period:
    """The period stated, or else days, unless the rows may as well be weekly totals."""
    if stated:
        return stated
    sales = tables.sales
    if row_period(sales, Period.WEEK) is Period.DAY or sales["date"].n_unique() == 1:
        return Period.DAY
    weekly = weekly_stores(sales)
    shut = tables.store_days.filter("closed").join(weekly, on="store")
    if shut.filter(pl.col("date").dt.weekday() != pl.col("weekday"))["date"].dt.weekday().n_unique() == 6:
        return Period.DAY
    name = WEEKDAYS[weekly.sort("store")["weekday"][0] - 1]
    raise InputError(
        f"sales is dated on {name}s, a week apart: give --period week if its rows are weekly totals, "
        f"or --period day if they are the sales of {name}s alone"
    )


def in_weeks(rows: pl.DataFrame, weekly: pl.DataFrame) -> pl.DataFrame:
    """Add the `days` that each row stands for. Rows of the `weekly` stores move to their week's first day."""
    if weekly.is_empty():
        return rows.with_columns(days=pl.lit(1, pl.Int8))
    into_week = (pl.col("date").dt.weekday() - pl.col("weekday")) % 7
    return (
        rows.join(weekly, on="store", how="left", maintain_order="left")
        .with_columns(
            date=pl.col("date") - pl.duration(days=into_week.fill_null(0)),
            days=pl.when(pl.col("weekday").is_null()).then(1).otherwise(7).cast(pl.Int8),
        )
        .drop("weekday")
    )


def ended_rows(sales: pl.DataFrame, calendar: Calendar) -> pl.DataFrame:
    """The rows, with their `days`, that are over by the as-of date.

    A week that starts on another weekday is dated as the period that holds most of it.
    """
    over = sales["date"] < calendar.as_of
    past = sales if over.all() else sales.filter(over)
    weekly = weekly_stores(past, calendar.period)
    rows = in_weeks(past, weekly)
    if weekly.is_empty():
        return rows
    day = calendar.day(pl.col("date"))
    ended = rows.filter(day + pl.col("days") <= 0)
    if ended.is_empty():
        raise InputError(
            f"sales holds only the week from {rows['date'][0]}, which is not over on {calendar.as_of}: "
            "give a later --as-of, or --period day if its rows are days"
        )
    nearest = pl.lit(calendar.as_of) + pl.duration(days=(day + 3) // 7 * 7)
    return ended.with_columns(date=pl.when(pl.col("days") == 7).then(nearest).otherwise("date"))


def _plainly_daily(sales: pl.DataFrame) -> bool:
    """Whether neither the chain nor its first store has a usual weekday: quicker than asking each store."""
    if sales.is_empty():
        return True
    dates = _count(sales, "date", pl.col("store") == sales["store"][0])
    parts = [dates.group_by("date").agg(pl.sum("len"), store=False), dates.filter("store")]
    return not parts[1].is_empty() and _usual_weekday(pl.concat(parts, how="diagonal")).is_empty()


def _count(sales: pl.DataFrame, *keys: str | pl.Expr) -> pl.DataFrame:
    return sales.lazy().filter(_TELLING).group_by(keys).len().collect(engine="streaming")


def _usual_weekday(dates: pl.DataFrame) -> pl.DataFrame:
    """From each store's `len` rows by date: its `weekday` and its number of `weeks`, if it has one."""
    by_weekday = dates.group_by("store", weekday=pl.col("date").dt.weekday()).agg(
        weeks=pl.len(), rows=pl.sum("len")
    )
    return by_weekday.filter(
        pl.col("rows") >= LEAST_SHARE_OF_ROWS * pl.sum("rows").over("store"),
        3 * pl.col("weeks") >= 2 * pl.sum("weeks").over("store"),
    )
