"""Adding cameras up, so that a lost, new or recalibrated one does not pass for a change in trade."""

from collections.abc import Sequence

import numpy as np

from shelfcast.arrays import Flags, Floats
from shelfcast.vision.footfall.days import HABIT_DAYS

LEAST_SHARE = 0.5  # of a total's usual people, which the cameras with a whole day must exceed
FIRST_DAYS = 7  # for which a total waits for a new camera's first whole day


def total(views: Floats, camera: Sequence[int], heard: Flags) -> Floats:
    """Person-hours by day, as all of today's cameras would have counted them, shape (days,).

    `views`, (views, days), has a row for each setup of each camera, oldest first, and `camera` numbers
    their cameras from 0. `heard`, (cameras, days), flags the days on which a camera sent anything.
    """
    whole, lifted = np.isfinite(views), views + 1  # so that an empty room has a weight too
    counted, weighed = np.zeros((2, views.shape[1]))
    weights = np.full(len(views), np.nan)

    def index() -> Floats:
        return counted / np.where(weighed > 0, weighed, np.nan)

    for view in np.argsort(whole.argmax(1), kind="stable"):
        if whole[view].any():
            weights[view] = ratio_of(lifted[view], index()) if weighed.any() else 1
            counted += np.nan_to_num(lifted[view])
            weighed += weights[view] * whole[view]

    current, seen = np.full(len(heard), np.nan), np.zeros_like(heard)
    for view in np.flatnonzero(np.isfinite(weights)).tolist():
        current[camera[view]] = weights[view]
        seen[camera[view]] |= whole[view]
    if not (known := np.isfinite(current)).any():
        return index()
    days = np.arange(views.shape[1])
    since_seen = days - np.maximum.accumulate(np.where(seen, days, -np.inf), 1)
    size = np.where(known, current, current[known].mean())
    new = heard & (days - heard.argmax(1)[:, None] < FIRST_DAYS)
    enough = size @ seen > LEAST_SHARE * (size @ (new | (since_seen <= HABIT_DAYS)))
    return np.where(enough, np.maximum(index() * current[known].sum() - known.sum(), 0), np.nan)


def ratio_of(series: Floats, reference: Floats) -> float:
    """How many times `reference` a series is, on the days that both have, or else on the nearest like days.

    Both are positive, of shape (days,), and have at least one day.
    """
    own, other = np.isfinite(series).nonzero()[0], np.isfinite(reference).nonzero()[0]
    if len(both := np.intersect1d(own, other)):
        return float(series[both].sum() / reference[both].sum())
    apart = np.abs(own[:, None] - other)
    near = apart <= apart.min() + HABIT_DAYS
    alike = near & (apart % 7 == 0)
    rows, columns = (alike if alike.any() else near).nonzero()
    return float(series[own[rows]].sum() / reference[other[columns]].sum())
