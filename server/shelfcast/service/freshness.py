"""How old the data is, without a query for each call."""

from shelfcast.service.clock import Clock
from shelfcast.storage.database import Database
from shelfcast.storage.freshness import data_confirmed


class Freshness:
    def __init__(self, database: Database, clock: Clock, region: str | None = None) -> None:
        self._database, self._clock, self.region = database, clock, region
        self.confirmed: float | None = None

    def refresh(self) -> None:
        with self._database.reading() as connection:
            self.confirmed = data_confirmed(connection, self.region)

    def age(self) -> float | None:
        """Seconds since the last good sync, or the last push or changed load of sales or stock."""
        return None if self.confirmed is None else max(self._clock.now() - self.confirmed, 0)
