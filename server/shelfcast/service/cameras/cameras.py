"""The cameras as the gateway sees them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import polars as pl

from shelfcast.errors import InputError
from shelfcast.inference.triton import Triton
from shelfcast.inference.vision import Vision
from shelfcast.service.cameras.frames import Frames
from shelfcast.service.cameras.registry import Registry
from shelfcast.service.cameras.summing import footfall, store_days, sum_up_days, sum_up_store
from shelfcast.service.clock import Clock
from shelfcast.storage.cameras.days import figures_of, stale_days
from shelfcast.storage.cameras.kept import erase_expired
from shelfcast.storage.cameras.readings import forget_old_readings
from shelfcast.storage.cameras.schema import cameras
from shelfcast.storage.cameras.settings import cameras_where, check_store
from shelfcast.storage.database import Database, Turn
from shelfcast.storage.frames import among

UPKEEP_SECONDS = 10


@dataclass(frozen=True)
class Day:
    date: date
    footfall: float | None
    good_weather: float | None
    departments: dict[str, float]
    coverage: dict[str, float]  # by camera


class Cameras:
    """`refresh` brings this gateway's forecasts up to date."""

    def __init__(
        self, database: Database, triton: Triton, clock: Clock, refresh: Callable[[], object]
    ) -> None:
        self._database, self._clock, self.refresh = database, clock, refresh
        vision = Vision(triton)
        self.registry, self.frames = Registry(database, vision, clock), Frames(database, vision, clock)

    def upkeep(self) -> None:
        """Every UPKEEP_SECONDS. Erasing comes first, so that no other fault can hold it up."""
        with self._database.writing(Turn.CAMERAS) as connection:
            erase_expired(connection, self._clock.moment())
            forget_old_readings(connection, self._clock.moment())
        self.sum_up()

    def sum_up(self) -> None:
        """Carry the frames of finished days into `store_days`. Today's wait, and so cost no forecast."""
        now = self._clock.moment()
        with self._database.writing(Turn.CAMERAS) as connection:
            stale, stores = stale_days(connection), set()
            for camera in cameras_where(connection, among(cameras.c.number, list(stale))):
                today = self._clock.pinned or camera.day_of(now)
                if finished := [day for day in stale[camera.number] if day < today]:
                    sum_up_days(connection, camera, finished)
                    stores.add(camera.store)
            for store in stores:
                sum_up_store(connection, store)

    def catch_up(self) -> None:
        """After it, this gateway's forecasts reflect every frame of a finished day."""
        self.sum_up()
        self.refresh()

    def days(self, store: str, first: date, last: date) -> list[Day]:
        if last < first:
            raise InputError("last_date is before first_date")
        self.catch_up()
        with self._database.reading() as connection:
            own, figures = cameras_where(connection, cameras.c.store == store), figures_of(connection, store)
            if not own:
                check_store(connection, store)
        departments, coverage = (defaultdict[date, dict[str, float]](dict) for _ in range(2))
        for name in {camera.department for camera in own if camera.department}:
            theirs = footfall(figures, (camera for camera in own if camera.department == name))
            for day, value in theirs.drop_nulls().iter_rows():
                departments[day][name] = value
        names = {camera.number: camera.name for camera in own}
        for number, day, share in figures.select("camera", "date", "coverage").iter_rows():
            coverage[day][names[number]] = share
        rows = store_days(figures, own).filter(pl.col("date").is_between(first, last))
        return [
            Day(**row, departments=departments[row["date"]], coverage=coverage[row["date"]])
            for row in rows.iter_rows(named=True)
        ]
