"""The as-of date of a folder, when none is given."""

from datetime import date, timedelta

import polars as pl

from shelfcast.errors import InputError
from shelfcast.periods import Period
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import Tables
from shelfcast.tables.weeks import in_weeks, row_period, weekly_stores

_LONGEST_GAP = timedelta(days=366)
_HABIT = timedelta(weeks=4)


def default_as_of(tables: Tables, period: Period, today: date | None = None) -> date:
    """The first day after the last sale on which some store is open. Weekly rows end with their week.

    Given `today`, a sale after tomorrow is refused. A store further east may be in tomorrow already.
    """
    sales = tables.sales.lazy().filter(pl.col("quantity") > 0)
    weekly = weekly_stores(tables.sales, period)
    sold = sales.select("date", *(["store"] if weekly.height else [])).unique().collect(engine="streaming")
    days: list[date] = in_weeks(sold, weekly)["date"].unique().sort().to_list()
    if not days:
        raise InputError("sales has no sale to take the as-of date from: give --as-of")
    if len(days) > 1 and days[-1] - days[-2] > _LONGEST_GAP:
        raise _misdated(sales, "over a year after the others")
    if today and (sold["date"] > today + timedelta(days=1)).any():
        raise _misdated(sales, f"in the future (today is {today})")
    if row_period(tables.sales, period) is Period.WEEK:
        return days[-1] + timedelta(days=7)
    stores = tables.stock["store"].unique()
    closed = tables.store_days.filter("closed", pl.col("store").is_in(stores.implode()))
    all_closed = set(closed.group_by("date").len().filter(len=len(stores))["date"])
    opened = set(tables.store_days.filter(~pl.col("closed"))["date"])
    as_of, days_off = days[-1] + timedelta(days=1), _days_off(days)
    while as_of in all_closed or (as_of.weekday() in days_off and as_of not in opened):
        as_of += timedelta(days=1)
    return as_of


def _days_off(days: list[date]) -> set[int]:
    """The weekdays with no sale of late, as tills export no row for them. Rare sales show no such habit."""
    first = days[-1] - _HABIT
    recent = [day for day in days if day > first]
    regular = days[0] <= first + timedelta(days=2) and len(recent) >= _HABIT.days / 2
    return set(range(7)) - {day.weekday() for day in recent} if regular else set()


def _misdated(sales: pl.LazyFrame, cause: str) -> InputError:
    last = sales.filter(pl.col("date") == pl.max("date")).collect().row(0, named=True)
    return InputError(
        f"sales has a row for store {shown(last['store'])}, sku {shown(last['sku'])} dated {last['date']}, "
        f"{cause}: correct it, or give --as-of to override this check"
    )
