"""Numbering days or weeks from the as-of date."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING

from shelfcast.errors import InputError

if TYPE_CHECKING:  # `shelfcast --help` reads this module
    import polars as pl

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DEFAULT_HORIZON = 28
MAX_HORIZON_DAYS = 1_100


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"

    @property
    def days(self) -> int:
        return 7 if self is Period.WEEK else 1


@dataclass(frozen=True)
class Calendar:
    """Period 0 starts on the as-of date; the past is negative."""

    as_of: date
    period: Period = Period.DAY

    def start(self, index: int) -> date:
        return self.as_of + timedelta(days=index * self.period.days)

    def day(self, dates: pl.Expr) -> pl.Expr:
        """Days from the as-of date to each of `dates`."""
        return (dates - self.as_of).dt.total_days()

    def index(self, dates: pl.Expr) -> pl.Expr:
        """The period that holds each of `dates`."""
        return self.day(dates) // self.period.days


def checked_horizon(periods: int, period: Period) -> int:
    most = MAX_HORIZON_DAYS // period.days
    if not 1 <= periods <= most:
        raise InputError(f"horizon is {periods}, and must be from 1 to {most} {period}s")
    return periods
