"""Which weeks and series are replayed, and what has to be assumed to replay them."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import polars as pl

from shelfcast.errors import InputError
from shelfcast.periods import Calendar, Period
from shelfcast.tables.links import supplier_rows, warehouses
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY
from shelfcast.tables.validation import conform
from shelfcast.tables.weeks import in_weeks, row_period, weekly_stores

USUAL_WEEKS = 12
ASSUMED_LEAD_DAYS = 7


@dataclass(frozen=True)
class Scope:
    tables: Tables  # the whole past, with nothing of today's stock or orders
    calendar: Calendar  # its as-of date is the first day replayed
    weeks: int
    notes: list[str]

    @property
    def days(self) -> int:
        return 7 * self.weeks


def choose_scope(tables: Tables, end: Calendar, weeks: int | None = None) -> Scope:
    """The `weeks` before `end.as_of`: by default USUAL_WEEKS, or a third of a shorter history."""
    past = tables.sales.filter(pl.col("date") < end.as_of)
    tables = replace(tables, sales=in_weeks(past, weekly_stores(past, end.period)).drop("days"))
    sold = tables.sales.filter(pl.col("quantity") > 0).join(tables.stock, on=SERIES_KEY, how="semi")
    history = _days_of_history(tables, sold["date"].unique().sort().to_list(), end)
    weeks = weeks or min(USUAL_WEEKS, max(history // 21, 1))
    if 7 * weeks >= history:
        raise InputError(
            f"sales holds {history} days before {end.as_of}: too few to replay {7 * weeks} days "
            f"and learn from the rest. That takes at least {7 * weeks + 1} days of sales, and "
            f"{21 * USUAL_WEEKS} or more give the usual replay of {USUAL_WEEKS} weeks"
        )
    start = Calendar(end.as_of - timedelta(weeks=weeks), end.period)

    notes = []
    listed = sold.filter(pl.col("date") < start.as_of).select(SERIES_KEY).unique()
    in_warehouses = warehouses(tables).to_frame("store").join(listed.select("sku").unique(), how="cross")
    stock = tables.stock.join(
        pl.concat([listed, in_warehouses]), on=SERIES_KEY, how="semi", maintain_order="left"
    )
    if later := tables.stock.height - stock.height:
        notes.append(f"{later:,} series had sold nothing before {start.as_of}, and are left out.")
    tables = replace(
        tables,
        stock=stock.with_columns(
            on_hand=1.0,
            reserved=0.0,
            counted_at=pl.lit(None, pl.Datetime("us")),
            hold=pl.lit(None, pl.String),
        ),
        open_orders=tables.open_orders.clear(),
    )

    unsupplied = stock.join(supplier_rows(tables), on=SERIES_KEY, how="anti").select(SERIES_KEY)
    assumed = unsupplied.with_columns(supplier=pl.lit("(assumed)"), lead_time_days=ASSUMED_LEAD_DAYS)
    suppliers = pl.concat([tables.suppliers, conform("suppliers", assumed, source="assumed", timezones={})])
    if assumed.height:
        notes.append(
            f"{assumed.height:,} series have no row in suppliers. They are assumed to be ordered weekly, "
            f"in any quantity, with a lead time of {ASSUMED_LEAD_DAYS} days."
        )
    weekly = suppliers.with_columns(
        review_days=(pl.col("review_days") + 6) // 7 * 7, order_weekdays=pl.lit(None, pl.String)
    )
    if end.period is Period.WEEK and not weekly.equals(suppliers):
        suppliers = weekly
        notes.append(
            "With weekly periods, orders are placed only on a week's first day, whatever the order days."
        )
    return Scope(replace(tables, suppliers=suppliers), start, weeks, notes)


def _days_of_history(tables: Tables, days: list[date], end: Calendar) -> int:
    if not days:
        raise InputError(f"sales has no sale before {end.as_of} to replay")
    if (end.as_of - days[-1]).days > 14:
        raise InputError(f"the last sale before --as-of {end.as_of} is on {days[-1]}: give an earlier date")
    if row_period(tables.sales, end.period) is Period.WEEK and end.as_of.weekday() != days[0].weekday():
        raise InputError(f"the weeks in sales start on a {days[0]:%A}, so --as-of must be one too")
    return (end.as_of - days[0]).days
