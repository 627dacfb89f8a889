"""The cameras' tables. Each change here needs a migration."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from shelfcast.storage.schema import metadata

_MOMENT = sa.DateTime(timezone=True)

camera_models = sa.Table(
    "camera_models",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
cameras = sa.Table(
    "cameras",
    metadata,
    sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("store", "name", "kind", "department", "hours")),
    sa.Column("keep_hours", sa.Integer, nullable=False),
    sa.Column("calibration", sa.Text, nullable=False),
    sa.Column("model", sa.ForeignKey(camera_models.c.digest)),
    sa.Column("setup", sa.Integer, nullable=False),  # rises with each change that may shift its counts
    sa.Column("added_at", _MOMENT, nullable=False),
    sa.Column("last_frame", _MOMENT),
    sa.Column("last_live_frame", _MOMENT),
    sa.Index("one_camera", "store", "name", unique=True),
)


def _camera() -> sa.Column[Any]:
    return sa.Column("camera", sa.ForeignKey(cameras.c.number, ondelete="CASCADE"), primary_key=True)


camera_readings = sa.Table(
    "camera_readings",
    metadata,
    _camera(),
    sa.Column("taken_at", _MOMENT, primary_key=True),
    sa.Column("received_at", _MOMENT, nullable=False),
    sa.Column("setup", sa.Integer, nullable=False),
    sa.Column("fingerprint", sa.BigInteger, nullable=False),
    sa.Column("value", sa.Double),  # people, or 1 for bad weather; null for a dark frame
    sa.Index("readings_by_age", "received_at"),
)
camera_days = sa.Table(
    "camera_days",
    metadata,
    _camera(),
    sa.Column("date", sa.Date, primary_key=True),
    sa.Column("stale", sa.Boolean, nullable=False),  # it has readings that `curve` lacks
    sa.Column("setup", sa.Integer),
    sa.Column("curve", ARRAY(sa.REAL)),  # the mean value in each quarter of an hour
    sa.Column("figure", sa.Double),  # person-hours, or 1 for good weather
    sa.Column("coverage", sa.Double),
    sa.Index("stale_days", "camera", postgresql_where=sa.text("stale")),
)
# The cameras' part of `store_days`. It lies apart, so that no load, push or sync can replace it.
camera_store_days = sa.Table(
    "camera_store_days",
    metadata,
    sa.Column("store", sa.Text, primary_key=True),
    sa.Column("date", sa.Date, primary_key=True),
    sa.Column("footfall", sa.Double),
    sa.Column("good_weather", sa.Double),
)
kept_frames = sa.Table(
    "kept_frames",
    metadata,
    _camera(),
    sa.Column("minute", sa.BigInteger, primary_key=True),  # since 1970
    sa.Column("taken_at", _MOMENT, nullable=False),
    sa.Column("expires_at", _MOMENT, nullable=False),
    sa.Column("image", sa.LargeBinary, nullable=False),  # anonymised
    sa.Index("frames_by_expiry", "expires_at"),
)
