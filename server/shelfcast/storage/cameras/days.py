"""Each camera's days, and what a store's cameras add up to."""

import uuid
from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.arrays import Floats
from shelfcast.storage.cameras.schema import camera_days, camera_store_days, cameras
from shelfcast.storage.cameras.settings import Camera
from shelfcast.storage.database import announce_change
from shelfcast.storage.frames import copy_in, copy_out
from shelfcast.storage.schema import revisions
from shelfcast.vision.quarters import Figures

STORE_DAYS = pl.Schema(
    {"store": pl.String(), "date": pl.Date(), "footfall": pl.Float64(), "good_weather": pl.Float64()}
)
_FIGURES = pl.Schema(
    {
        "camera": pl.Int64(),
        "date": pl.Date(),
        "setup": pl.Int64(),
        "figure": pl.Float64(),
        "coverage": pl.Float64(),
    }
)
_REVISION = "cameras"

_day = camera_days.c


@dataclass(frozen=True)
class Curve:
    setup: int
    means: Floats  # (quarters,)


def stale_days(connection: sa.Connection) -> dict[int, list[date]]:
    """By camera number."""
    query = sa.select(_day.camera, sa.func.array_agg(_day.date)).where(_day.stale).group_by(_day.camera)
    return {number: list(days) for number, days in connection.execute(query)}


def curves_since(connection: sa.Connection, camera: Camera, first: date) -> dict[date, Curve]:
    query = sa.select(_day.date, _day.setup, _day.curve).where(
        _day.camera == camera.number, _day.date >= first, _day.curve.is_not(None)
    )
    return {day: Curve(setup, np.array(means)) for day, setup, means in connection.execute(query)}


def save_curve(connection: sa.Connection, camera: Camera, day: date, curve: Curve) -> None:
    statement = camera_days.update().where(_day.camera == camera.number, _day.date == day)
    connection.execute(statement.values(stale=False, setup=curve.setup, curve=curve.means.tolist()))


def save_figures(connection: sa.Connection, camera: Camera, days: list[date], figures: Figures) -> None:
    rows = [
        {"day": day, "figure": None if np.isnan(value) else value, "coverage": coverage}
        for day, value, coverage in zip(days, figures.values.tolist(), figures.coverage.tolist(), strict=True)
    ]
    if rows:
        statement = camera_days.update().where(_day.camera == camera.number, _day.date == sa.bindparam("day"))
        connection.execute(statement, rows)


def figures_of(connection: sa.Connection, store: str) -> pl.DataFrame:
    """camera, date, setup, figure and coverage, for the days that are summed up."""
    query = sa.select(*_day[*_FIGURES]).join(cameras).where(cameras.c.store == store, _day.setup.is_not(None))
    return pl.DataFrame(connection.execute(query).all(), _FIGURES, orient="row")


def save_store_days(connection: sa.Connection, store: str, rows: pl.DataFrame) -> bool:
    """Whether they differ from the stored ones. Only then is the forecast redone. `rows` are by date."""
    own = camera_store_days.c.store == store
    stored = connection.execute(camera_store_days.select().where(own).order_by(camera_store_days.c.date))
    if rows.rows() == list(map(tuple, stored)):
        return False
    connection.execute(camera_store_days.delete().where(own))
    copy_in(connection, camera_store_days, rows)
    marks = {"revision": uuid.uuid4().hex, "loaded": ""}
    statement = insert(revisions).values(name=_REVISION, **marks)
    connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_=marks))
    announce_change(connection)
    return True


def store_days_revision(connection: sa.Connection) -> str:
    return connection.scalar(sa.select(revisions.c.revision).where(revisions.c.name == _REVISION)) or ""


def read_store_days(connection: sa.Connection) -> pl.DataFrame:
    return copy_out(
        connection, camera_store_days.select().order_by(*camera_store_days.primary_key), STORE_DAYS
    )
