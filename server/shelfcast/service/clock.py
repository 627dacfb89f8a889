"""What day it is in each store."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import polars as pl

from shelfcast.tables.validation import timezones_of


@dataclass(frozen=True)
class Clock:
    pinned: date | None = None
    now: Callable[[], float] = time.time

    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.now(), UTC)

    def local_times(self, stock: pl.DataFrame, stores: pl.DataFrame) -> dict[str, datetime]:
        """Each store's own time. One with no time zone has this machine's."""
        now, zones = self.now(), timezones_of(stores)
        times = {
            store: datetime.fromtimestamp(now, ZoneInfo(zones[store]) if store in zones else None)
            for store in stock["store"].unique().sort()
        }
        return {store: datetime.combine(self.pinned or at.date(), at.timetz()) for store, at in times.items()}

    def next_midnight(self, times: dict[str, datetime]) -> float:
        """When the date next changes in one of the stores."""
        if self.pinned:
            return float("inf")
        midnights = (
            datetime.combine(at.date() + timedelta(days=1), datetime.min.time(), at.tzinfo)
            for at in times.values()
        )
        return min(midnight.timestamp() for midnight in midnights)
