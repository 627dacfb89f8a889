"""The time axis that all of a panel's arrays share."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from shelfcast.periods import Calendar, Period

HISTORY_DAYS = 5 * 365
LOOKAHEAD = 14  # periods past the horizon, so that "the promotion ends soon" does not depend on the horizon


@dataclass(frozen=True)
class Timeline:
    """Columns 0 to `past` - 1 are history; column `past` starts on the as-of date."""

    calendar: Calendar
    past: int
    length: int

    @classmethod
    def covering(cls, sales: pl.DataFrame, calendar: Calendar, horizon: int) -> Timeline:
        earliest = sales.select(calendar.index(pl.col("date")).min()).item() or 0
        past = min(max(-earliest, 1), HISTORY_DAYS // calendar.period.days)
        return cls(calendar, past, past + horizon + LOOKAHEAD)

    @property
    def days(self) -> int:
        """Days in a period."""
        return self.calendar.period.days

    @property
    def daily(self) -> bool:
        return self.calendar.period is Period.DAY

    @property
    def week(self) -> int:
        """Periods in a week."""
        return 7 // self.days

    @property
    def first_day(self) -> date:
        return self.calendar.start(-self.past)

    def dates(self) -> pl.Series:
        """Every day of every period."""
        end = self.calendar.start(self.length - self.past)
        return pl.date_range(self.first_day, end, closed="left", eager=True).alias("date")

    def day(self, dates: pl.Expr) -> pl.Expr:
        """Days since the first column began."""
        return self.calendar.day(dates) + self.past * self.days

    def column(self, dates: pl.Expr) -> pl.Expr:
        return self.calendar.index(dates) + self.past
