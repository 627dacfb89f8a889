"""Each camera's settings, and its adapted model."""

from dataclasses import asdict, dataclass
from datetime import date, datetime, time
from enum import StrEnum
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.errors import InputError
from shelfcast.storage.cameras.schema import camera_models, cameras
from shelfcast.storage.schema import inputs
from shelfcast.tables.problems import shown


class Kind(StrEnum):
    """Also the names in model_repository/."""

    COUNTING = "counting"
    CLIMATE = "climate"


@dataclass(frozen=True)
class Camera:
    store: str
    name: str
    kind: str
    added_at: datetime
    department: str = ""
    hours: str = ""
    keep_hours: int = 0
    calibration: str = ""
    model: str | None = None
    setup: int = 0
    number: int = 0
    last_frame: datetime | None = None
    last_live_frame: datetime | None = None
    timezone: str | None = None  # its store's

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.timezone) if self.timezone else None

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone).astimezone()


def cameras_where(connection: sa.Connection, *tests: sa.ColumnElement[bool]) -> list[Camera]:
    stores = inputs["stores"]
    query = sa.select(cameras, stores.c.timezone).outerjoin(stores, stores.c.store == cameras.c.store)
    rows = connection.execute(query.where(*tests).order_by(cameras.c.number))
    return [Camera(**row) for row in rows.mappings()]


def find_camera(connection: sa.Connection, store: str, name: str) -> Camera | None:
    return next(iter(cameras_where(connection, cameras.c.store == store, cameras.c.name == name)), None)


def known_camera(connection: sa.Connection, store: str, name: str) -> Camera:
    if not (camera := find_camera(connection, store, name)):
        raise InputError(f"camera: store {shown(store)} has no camera {shown(name)}; SetCamera adds one")
    return camera


def check_store(connection: sa.Connection, store: str) -> None:
    listed = (sa.exists().where(inputs[name].c.store == store) for name in ("stores", "stock"))
    if not connection.scalar(sa.select(sa.or_(*listed))):
        raise InputError(f"store: {shown(store)} is in neither stock nor stores")


def save_camera(connection: sa.Connection, camera: Camera, model: bytes | None) -> None:
    """`model` is the content of `camera.model`, where that is new."""
    if model:
        connection.execute(
            insert(camera_models).values(digest=camera.model, content=model).on_conflict_do_nothing()
        )
    values = {name: value for name, value in asdict(camera).items() if name not in ("number", "timezone")}
    statement = insert(cameras).values(values)
    connection.execute(statement.on_conflict_do_update(index_elements=["store", "name"], set_=values))
    _drop_unused_models(connection)


def delete_camera(connection: sa.Connection, camera: Camera) -> None:
    connection.execute(cameras.delete().where(cameras.c.number == camera.number))
    _drop_unused_models(connection)


def read_camera_model(connection: sa.Connection, digest: str) -> bytes | None:
    query = sa.select(camera_models.c.content).where(camera_models.c.digest == digest)
    content: bytes | None = connection.scalar(query)
    return content


def _drop_unused_models(connection: sa.Connection) -> None:
    connection.execute(
        camera_models.delete().where(~sa.exists().where(cameras.c.model == camera_models.c.digest))
    )
