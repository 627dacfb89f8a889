"""One camera's person-hours by day. Outages are filled in, and a day seen only in part has no figure."""

import re

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.errors import InputError
from shelfcast.tables.problems import shown
from shelfcast.vision.quarters import PER_DAY, PER_HOUR, Figures

LEAST_COVERAGE = 0.8
HABIT_DAYS = 28  # before and after a day
REACH, LONGEST_BRIDGE, SHORTEST_DAY = 2, 2 * PER_HOUR, 3 * PER_HOUR  # quarters
OFFICE_HOURS = "09:00-17:00"  # what a whole day must cover, until the camera's habit is known

_QUARTERS = np.arange(PER_DAY)


def quarters_of(hours: str) -> Flags:
    """From opening hours such as 08:00-20:00, which may pass midnight, to (PER_DAY,)."""
    found = re.fullmatch(r"(\d?\d):(00|15|30|45)-(\d?\d):(00|15|30|45)", hours, re.ASCII)
    ends = [int(found[at]) * PER_HOUR + int(found[at + 1]) // 15 for at in (1, 3)] if found else [0, 0]
    if (opens := ends[0]) == (closes := ends[1]) or opens >= PER_DAY or closes > PER_DAY:
        raise InputError(f"hours: {shown(hours)} is not like 08:00-20:00, in whole quarters of an hour")
    inside: Flags = (opens <= _QUARTERS) ^ (closes <= _QUARTERS) ^ (closes < opens)
    return inside


def person_hours(days: Ints, curves: Floats, hours: str = "") -> Figures:
    """From the days' ordinals and their mean counts by quarter of an hour, (days, PER_DAY)."""
    stated = quarters_of(hours) if hours else None
    curves = curves if stated is None else np.where(stated, curves, np.nan)
    bridged = np.array([_bridged(curve) for curve in curves]).reshape(curves.shape)
    working = np.isfinite(curves).any(1)
    values, coverage = np.full(len(days), np.nan), np.zeros(len(days))
    for row in working.nonzero()[0]:
        apart = np.abs(days - days[row])
        others = working & (apart > 0) & (apart <= HABIT_DAYS)
        alike = others & (apart % 7 == 0)
        has_habit = alike.sum() >= 2
        usual, expected = _usual_day(bridged[alike if has_habit else others])
        if stated is not None:
            expected = stated
        elif not has_habit or expected.sum() < SHORTEST_DAY:
            expected = expected | quarters_of(OFFICE_HOURS)
        coverage[row] = usual[expected & _in_reach(curves[row])].sum() / usual[expected].sum()
        if coverage[row] >= LEAST_COVERAGE:
            values[row] = _filled(curves[row], usual, expected)[stated if hours else ...].sum() / PER_HOUR
    return Figures(values, coverage)


def _usual_day(others: Floats) -> tuple[Floats, Flags]:
    """The shape of a day, flat where nothing is known, and the quarters that most of `others` have."""
    days = np.isfinite(others).sum(0)
    known = 2 * days >= max(len(others), 1)
    means = np.nansum(others, 0) / np.maximum(days, 1)
    level = max(means[known].mean(), 1e-3) if known.any() else 1.0
    return np.maximum(np.where(known, means, level), 0.02 * level), known


def _filled(curve: Floats, usual: Floats, expected: Flags) -> Floats:
    """A gap takes the usual shape at this day's level, and a short one also meets both its ends."""
    seen = np.isfinite(curve)
    guess = usual * curve[seen].sum() / usual[seen].sum()
    surprise = np.interp(_QUARTERS, _QUARTERS[seen], (curve - guess)[seen])
    close = np.isfinite(_bridged(curve)) | (expected & _in_reach(curve))
    return np.where(close, np.maximum(guess + surprise, 0), guess * expected)


def _in_reach(curve: Floats) -> Flags:
    return np.convolve(np.isfinite(curve), np.ones(2 * REACH + 1), "same") > 0


def _bridged(curve: Floats) -> Floats:
    """With straight lines across its short gaps."""
    seen = np.isfinite(curve).nonzero()[0]
    if not len(seen):
        return curve
    gap = np.diff(seen, prepend=-PER_DAY, append=2 * PER_DAY)[np.searchsorted(seen, _QUARTERS)] - 1
    return np.where(gap <= LONGEST_BRIDGE, np.interp(_QUARTERS, seen, curve[seen]), curve)
