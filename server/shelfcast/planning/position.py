"""What each series has on the shelf, and what is on its way."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import per_series

# Opening hours are not among the inputs, so a day's demand is spread evenly over these.
OPENS_AT_HOUR, CLOSES_AT_HOUR = 6, 22

AVAILABLE = (pl.col("on_hand") - pl.col("reserved")).clip(0)
CONFIRMED = pl.col("status") == "confirmed"


@dataclass(frozen=True)
class Position:
    available: Floats  # (series,)
    elapsed: Floats  # (series,): the share of the as-of date's demand that came before the count
    arriving: Floats  # (series, days): units on the shelf at the start of each day
    period_days: int
    supplies: Flags  # (series,): a warehouse's, whose demand leaves on a period's first day, after any count

    def take(self, rows: Ints | slice) -> Position:
        return Position(
            self.available[rows],
            self.elapsed[rows],
            self.arriving[rows],
            self.period_days,
            self.supplies[rows],
        )


def stock_position(
    tables: Tables, calendar: Calendar, periods: int, supplies: Flags | None = None
) -> Position:
    """The stock, and the confirmed orders that are due in the next `periods`."""
    stock = tables.stock.select(available=AVAILABLE, elapsed=elapsed_share(calendar))
    supplies = np.zeros(stock.height, bool) if supplies is None else supplies
    confirmed = deliveries(tables, calendar).filter(CONFIRMED)
    arriving = units_by_day(confirmed, stock.height, periods * calendar.period.days)
    return Position(
        stock["available"].to_numpy(writable=True),
        stock["elapsed"].to_numpy() * ~supplies,
        arriving,
        calendar.period.days,
        supplies,
    )


def elapsed_share(calendar: Calendar) -> pl.Expr:
    """For a row of `stock`: how much of the as-of date's trade was over when it was counted."""
    counted = pl.col("counted_at")
    return pl.when(counted.dt.date() == calendar.as_of).then(traded_share(counted)).otherwise(0.0)


def traded_share(moments: pl.Expr) -> pl.Expr:
    """How much of its day's trade is over at each moment."""
    hour = moments.dt.hour() + moments.dt.minute() / 60
    return ((hour - OPENS_AT_HOUR) / (CLOSES_AT_HOUR - OPENS_AT_HOUR)).clip(0, 1)


def deliveries(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """The open orders with their `series`, and the `day` they are due: negative when overdue."""
    return per_series(open_orders(tables, calendar), tables.stock)


def open_orders(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    return tables.open_orders.filter(pl.col("quantity") > 0).with_columns(day=calendar.day(pl.col("due")))


def units_by_day(rows: pl.DataFrame, series: int, days: int) -> Floats:
    """Sum `quantity` by `series` and `day` into shape (series, days), leaving out other days."""
    rows = rows.filter(pl.col("day").is_between(0, days - 1))
    units = np.zeros((series, days))
    np.add.at(units, (rows["series"].to_numpy(), rows["day"].to_numpy()), rows["quantity"].to_numpy())
    return units
