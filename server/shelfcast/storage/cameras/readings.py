"""One number for each frame. After a week, only the quarter-hour means made of them remain."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.arrays import Ints
from shelfcast.storage.cameras.schema import camera_days, camera_readings, cameras
from shelfcast.storage.cameras.settings import Camera
from shelfcast.vision.frames import LOOKS_BACK, Readings

READINGS_KEPT = timedelta(days=7)

_taken = camera_readings.c.taken_at
_COLUMNS = pl.Schema(
    {"seconds": pl.Float64(), "value": pl.Float64(), "fingerprint": pl.Int64(), "setup": pl.Int64()}
)


def readings_before(connection: sa.Connection, camera: Camera, taken_at: datetime) -> Readings:
    """The few that decide whether a frame of that moment is frozen."""
    newest = sa.select(_taken).where(camera_readings.c.camera == camera.number).order_by(_taken.desc())
    moments = (newest.where(_taken <= taken_at - timedelta(seconds=back)).limit(1) for back in LOOKS_BACK)
    return _readings(
        connection, camera, _taken.in_([moment.scalar_subquery().correlate(None) for moment in moments])
    )[0]


def record_reading(
    connection: sa.Connection,
    camera: Camera,
    taken_at: datetime,
    fingerprint: int,
    value: float | None,
    live: bool,
    now: datetime,
) -> None:
    heard = {"last_frame": taken_at, "last_live_frame": taken_at if live else None}
    newest = {name: sa.func.greatest(cameras.c[name], moment) for name, moment in heard.items() if moment}
    connection.execute(cameras.update().where(cameras.c.number == camera.number).values(newest))
    facts = {"received_at": now, "setup": camera.setup, "fingerprint": fingerprint, "value": value}
    reading = insert(camera_readings).values(camera=camera.number, taken_at=taken_at, **facts)
    connection.execute(reading.on_conflict_do_update(constraint=camera_readings.primary_key, set_=facts))
    day = insert(camera_days).values(camera=camera.number, date=camera.day_of(taken_at), stale=True)
    connection.execute(
        day.on_conflict_do_update(
            constraint=camera_days.primary_key, set_={"stale": True}, where=~camera_days.c.stale
        )
    )


def readings_between(
    connection: sa.Connection, camera: Camera, start: datetime, end: datetime
) -> tuple[Readings, Ints]:
    """With each reading's setup."""
    return _readings(connection, camera, (_taken >= start) & (_taken < end))


def forget_old_readings(connection: sa.Connection, now: datetime) -> None:
    """Those of a day that has yet to be summed up stay, as they do under an as-of date in the past."""
    waiting = sa.exists().where(
        camera_days.c.stale,
        camera_days.c.camera == camera_readings.c.camera,
        camera_days.c.date <= sa.cast(_taken, sa.Date) + 1,
    )
    old = camera_readings.c.received_at < now - READINGS_KEPT
    connection.execute(camera_readings.delete().where(old, ~waiting))


def _readings(
    connection: sa.Connection, camera: Camera, when: sa.ColumnElement[bool]
) -> tuple[Readings, Ints]:
    seconds = sa.cast(sa.extract("epoch", _taken), sa.Double)
    query = sa.select(seconds, *camera_readings.c["value", "fingerprint", "setup"]).where(
        camera_readings.c.camera == camera.number, when
    )
    rows = pl.DataFrame(connection.execute(query.order_by(_taken)).all(), _COLUMNS, orient="row")
    times, values, fingerprints, setups = map(np.asarray, rows)
    return Readings(times, values, fingerprints), setups
