"""Laying the cameras' figures into `store_days`, wherever the users' own rows leave them empty."""

from dataclasses import replace

import numpy as np
import polars as pl
import sqlalchemy as sa

from shelfcast.storage.cameras.days import STORE_DAYS, read_store_days, store_days_revision
from shelfcast.tables.schema import Tables
from shelfcast.vision.footfall.linking import ratio_of

SHUT_SHARE = 0.15  # of a store's median: a day below it was a closed one, and its count is noise
_KEY, _FILLED = ["date", "store"], ("footfall", "good_weather")


class CameraFigures:
    """Reads them only when they have changed."""

    def __init__(self) -> None:
        self._last = "", STORE_DAYS.to_frame()

    def fill(self, connection: sa.Connection, tables: Tables) -> tuple[Tables, str]:
        """With the figures' revision, which is empty while there are none."""
        known, rows = self._last
        if (revision := store_days_revision(connection)) != known:
            self._last = revision, (rows := read_store_days(connection))
        return replace(tables, store_days=filled(tables.store_days, rows)) if revision else tables, revision


def filled(own: pl.DataFrame, seen: pl.DataFrame) -> pl.DataFrame:
    footfall = pl.col("footfall")
    seen = seen.with_columns(footfall=footfall * (footfall >= SHUT_SHARE * footfall.median().over("store")))
    rows = own.join(seen, on=_KEY, how="full", coalesce=True, suffix="_seen", maintain_order="left_right")
    counted = rows.filter(((footfall > 0).any() & (pl.col("footfall_seen") > 0).any()).over("store"))
    scales = {store: _scale(days) for (store,), days in counted.group_by("store")}
    scale = pl.col("store").replace_strict(scales, default=1.0, return_dtype=pl.Float64)
    rows = rows.with_columns(pl.col("footfall_seen") * scale)
    return rows.with_columns(pl.coalesce(name, f"{name}_seen") for name in _FILLED).select(own.columns)


def _scale(days: pl.DataFrame) -> float:
    """A door counter's visitors for each person-hour. Unscaled, a switch would look like trade."""
    day = (days["date"] - days["date"].min()).dt.total_days().to_numpy()
    series = np.full((2, day.max() + 1), np.nan)
    series[:, day] = days.select("footfall", "footfall_seen").to_numpy().T
    return ratio_of(*np.where(series > 0, series, np.nan))
