"""Summing up finished days: readings into curves, curves into figures, and those into a store's days."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import polars as pl
import sqlalchemy as sa

from shelfcast.storage.cameras import days as stored
from shelfcast.storage.cameras.days import STORE_DAYS, Curve
from shelfcast.storage.cameras.readings import readings_between
from shelfcast.storage.cameras.schema import cameras
from shelfcast.storage.cameras.settings import Camera, Kind, cameras_where
from shelfcast.vision.climate.days import good_weather
from shelfcast.vision.footfall.days import HABIT_DAYS, person_hours
from shelfcast.vision.footfall.linking import total
from shelfcast.vision.frames import frozen
from shelfcast.vision.quarters import PER_DAY, Figures, day_curve

_DAY, _HABIT = timedelta(days=1), timedelta(days=HABIT_DAYS)


def sum_up_days(connection: sa.Connection, camera: Camera, days: Sequence[date]) -> None:
    curves = stored.curves_since(connection, camera, min(days))
    # A late frame can show that the next morning's picture was frozen.
    for day in {*days, *curves.keys() & {day + _DAY for day in days}}:
        stored.save_curve(connection, camera, day, _curve(connection, camera, day, curves.get(day)))
    judge_days(connection, camera, min(days) - _HABIT)


def judge_days(connection: sa.Connection, camera: Camera, first: date = date.min + _HABIT) -> None:
    curves = stored.curves_since(connection, camera, first - _HABIT)
    means = np.array([curve.means for curve in curves.values()]).reshape(-1, PER_DAY)
    if camera.kind == Kind.CLIMATE:
        figures = good_weather(means)
    else:
        figures = person_hours(np.array([day.toordinal() for day in curves]), means, camera.hours)
    due = [day >= first for day in curves]
    days = [day for day in curves if day >= first]
    stored.save_figures(connection, camera, days, Figures(figures.values[due], figures.coverage[due]))


def sum_up_store(connection: sa.Connection, store: str) -> bool:
    """Whether the store's footfall or weather has changed."""
    days = store_days(
        stored.figures_of(connection, store), cameras_where(connection, cameras.c.store == store)
    )
    rows = days.with_columns(store=pl.lit(store)).select(STORE_DAYS.names())
    known = pl.col("footfall").is_not_null() | pl.col("good_weather").is_not_null()
    return stored.save_store_days(connection, store, rows.filter(known))


def store_days(figures: pl.DataFrame, among: Sequence[Camera]) -> pl.DataFrame:
    """date, footfall and good_weather, by date, from the `figures_of` a store and its cameras."""
    outside = pl.col("camera").is_in([camera.number for camera in among if camera.kind == Kind.CLIMATE])
    weather = figures.group_by("date").agg(good_weather=pl.col("figure").filter(outside).mean())
    inside = footfall(figures, (camera for camera in among if camera.kind == Kind.COUNTING))
    return weather.join(inside, on="date", how="left").sort("date")


def footfall(figures: pl.DataFrame, among: Iterable[Camera]) -> pl.DataFrame:
    """date and footfall of some counting cameras together."""
    rows = figures.filter(pl.col("camera").is_in([camera.number for camera in among]))
    if rows.is_empty():
        return rows.select("date", footfall="figure")
    views, view = np.unique(rows.select("camera", "setup").to_numpy(), axis=0, return_inverse=True)
    camera = np.unique(views[:, 0], return_inverse=True)[1]
    dates = rows.select(pl.date_range(pl.min("date"), pl.max("date"))).to_series()
    day = (rows["date"] - dates[0]).dt.total_days().to_numpy()
    values = np.full((len(views), len(dates)), np.nan)
    heard = np.zeros((camera.max() + 1, len(dates)), bool)
    values[view, day], heard[camera[view], day] = rows["figure"], True
    totals = pl.Series(total(values, camera.tolist(), heard).round(2), nan_to_null=True)
    return pl.DataFrame({"date": dates, "footfall": totals})


def _curve(connection: sa.Connection, camera: Camera, day: date, before: Curve | None) -> Curve:
    """Counts of different setups do not mix, so the one that saw the most of the day stands for it."""
    span = (camera.midnight(day - _DAY), camera.midnight(day + _DAY))
    readings, setups = readings_between(connection, camera, *span)
    live, choices = ~frozen(readings, camera.kind == Kind.CLIMATE), []
    for setup in {*setups.tolist(), before.setup if before else camera.setup}:
        own = replace(readings, values=np.where(live & (setups == setup), readings.values, np.nan))
        means, heard = day_curve(own, day, camera.zone)
        if before and before.setup == setup:  # its readings may be erased by now
            means = np.where(heard, means, before.means)
        choices.append(Curve(setup, means))
    return max(choices, key=lambda curve: (np.isfinite(curve.means).sum(), curve.setup))
