"""Averages along time and over groups, for arrays of shape (rows, periods)."""

import math

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled

_TILE = 12  # rows that advance together, so that none waits for its own last sum


@compiled
def _fade(values: Floats, keep: float, stride: int, backwards: bool, sums: Floats) -> None:
    """Add to `sums` what the periods before each one leave of their values, or else those after it."""
    rows, periods = values.shape
    carried, fade = np.empty((stride, _TILE), np.float32), np.float32(keep)
    for first in range(0, rows, _TILE):
        carried[:] = 0
        tile, targets, place = values[first : first + _TILE], sums[first : first + _TILE], 0
        for step in range(periods):
            t = np.uint64(periods - 1 - step if backwards else step)
            own = carried[place]
            for row in range(len(tile)):
                targets[row, t] += own[row]
                left = fade * (own[row] + tile[row, t])
                own[row] = left if abs(left) > np.float32(1e-20) else np.float32(0)  # denormals are slow
            place = place + 1 if place + 1 < stride else 0


def trailing(values: Floats, span: float, stride: int = 1) -> Floats:
    """The sum up to and including each period, in which a value fades by 1/e over `span` strides."""
    values = np.ascontiguousarray(values, np.float32)
    _fade(values, math.exp(-1 / span), stride, False, sums := values.copy())
    return sums


def around(values: Floats, span: float) -> Floats:
    """The same on both sides of each period."""
    values = np.ascontiguousarray(values, np.float32)
    _fade(values, math.exp(-1 / span), 1, True, sums := trailing(values, span))
    return sums


@compiled
def _add_rows(values: Floats, group: Ints, sums: Floats) -> None:
    for row in range(values.shape[0]):
        source, target = values[row], sums[group[row]]
        for t in range(len(source)):
            target[t] += source[t]


def sum_by(values: Floats, group: Ints) -> Floats:
    """Add up the rows of each group; groups are numbered from 0."""
    sums = np.zeros((int(group.max()) + 1, values.shape[1]), np.float32)
    _add_rows(np.ascontiguousarray(values, np.float32), np.array(group, np.int64), sums)
    return sums


def ratio(above: Floats, below: Floats, otherwise: float = 0.0) -> Floats:
    with np.errstate(all="ignore"):
        quotient = above / below
    np.copyto(quotient, otherwise, where=~(below > 1e-12))
    return quotient


def latest(flags: Flags) -> Ints:
    """The last flagged period up to and including each period, or -1."""
    return _latest(np.ascontiguousarray(flags))


@compiled
def _latest(flags: Flags) -> Ints:
    found = np.empty(flags.shape, np.int16)
    for row in range(flags.shape[0]):
        last = -1
        for t in range(flags.shape[1]):
            found[row, t] = last = max(last, (t + 1) * flags[row, t] - 1)
    return found


def upcoming(flags: Flags) -> Ints:
    """The first flagged period from each period on, or the number of periods."""
    return flags.shape[1] - 1 - latest(flags[:, ::-1])[:, ::-1]


def delayed(values: Floats, periods: int, fill: float = 0.0) -> Floats:
    moved = np.empty_like(values, order="C")
    moved[:, :periods], moved[:, periods:] = fill, values[:, : max(values.shape[1] - periods, 0)]
    return moved


def beyond_noise(effect: Floats, variance: Floats) -> Floats:
    """Shrink an estimate towards zero: all of a weak one, and hardly any of a strong one."""
    square = effect * effect
    return effect * square / (square + variance)
