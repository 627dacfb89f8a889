"""A camera's readings as one mean for each quarter of an hour, weighted by time."""

from dataclasses import dataclass
from datetime import date, datetime, tzinfo

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.vision.frames import Readings

QUARTER_SECONDS, PER_HOUR, PER_DAY = 900, 4, 96


@dataclass(frozen=True)
class Figures:
    """Each of shape (days,)."""

    values: Floats  # NaN unless the day is whole
    coverage: Floats  # the share of a usual day that the camera saw


def day_curve(readings: Readings, day: date, zone: tzinfo | None) -> tuple[Floats, Flags]:
    """The means by the store's clock, and the quarters in which any frame came. Both (PER_DAY,)."""
    totals, times, heard = np.zeros((3, PER_DAY))
    for quarter, total, seconds in zip(*_quarter_totals(readings), strict=True):
        local = datetime.fromtimestamp(int(quarter) * QUARTER_SECONDS, zone)
        if local.date() == day:
            at = local.hour * PER_HOUR + local.minute * 60 // QUARTER_SECONDS
            totals[at], times[at], heard[at] = totals[at] + total, times[at] + seconds, 1
    return totals / np.where(times > 0, times, np.nan), heard > 0


def _quarter_totals(readings: Readings) -> tuple[Ints, Floats, Floats]:
    """The quarters that have frames, with their values' integrals and the seconds that those cover.

    A value holds until the next frame, and for a quarter of an hour at most, so a repeat adds nothing.
    """
    start, usable = readings.seconds, np.isfinite(readings.values)
    values = np.where(usable, readings.values, 0)

    quarter = (start // QUARTER_SECONDS).astype(np.int64)
    quarters, row = np.unique(quarter, return_inverse=True)
    end = np.minimum(np.append(start[1:], np.inf), start + QUARTER_SECONDS)
    boundary = (quarter + 1) * QUARTER_SECONDS
    within, beyond = (np.minimum(end, boundary) - start) * usable, np.maximum(end - boundary, 0) * usable
    # What holds on into the next quarter counts only if that has a usable frame of its own.
    seen = np.bincount(row, within) > 0
    next_row = np.minimum(row + 1, len(quarters) - 1)
    beyond *= (quarters[next_row] == quarter + 1) & seen[next_row]
    rows, seconds = np.r_[row, next_row], np.r_[within, beyond]
    totals, times = (
        np.bincount(rows, part).astype(float) for part in (seconds * np.tile(values, 2), seconds)
    )
    return quarters, totals, times
