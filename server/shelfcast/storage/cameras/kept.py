"""The frames that a camera was told to keep: anonymised, one a minute, and not for long."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage.cameras.schema import kept_frames
from shelfcast.storage.cameras.settings import Camera

_kept = kept_frames.c


@dataclass(frozen=True)
class KeptFrame:
    minute: int
    taken_at: datetime
    expires_at: datetime
    image: bytes


def would_keep(connection: sa.Connection, camera: Camera, taken_at: datetime) -> bool:
    taken = sa.exists().where(_kept.camera == camera.number, _kept.minute == _minute(taken_at))
    return camera.keep_hours > 0 and not connection.scalar(sa.select(taken))


def keep_frame(
    connection: sa.Connection, camera: Camera, taken_at: datetime, anonymised: bytes, now: datetime
) -> None:
    frame = {"minute": _minute(taken_at), "taken_at": taken_at, "image": anonymised}
    expiry = now + timedelta(hours=camera.keep_hours)
    connection.execute(
        insert(kept_frames).values(camera=camera.number, expires_at=expiry, **frame).on_conflict_do_nothing()
    )


def kept_after(
    connection: sa.Connection, camera: Camera, minute: int, most: int, now: datetime
) -> list[KeptFrame]:
    query = sa.select(*_kept["minute", "taken_at", "expires_at", "image"]).where(
        _kept.camera == camera.number, _kept.minute > minute, _kept.expires_at > now
    )
    return [KeptFrame(*row) for row in connection.execute(query.order_by(_kept.minute).limit(most))]


def shorten_keeping(connection: sa.Connection, camera: Camera, hours: int) -> None:
    sooner = _kept.expires_at - timedelta(hours=hours)
    connection.execute(kept_frames.update().where(_kept.camera == camera.number).values(expires_at=sooner))


def erase_expired(connection: sa.Connection, now: datetime) -> None:
    connection.execute(kept_frames.delete().where(_kept.expires_at <= now))


def _minute(moment: datetime) -> int:
    return int(moment.timestamp() // 60)
