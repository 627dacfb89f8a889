"""Averages along time and over groups, for arrays of shape (rows, periods)."""

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled


@compiled
def _decayed(values: Floats, keep: float, stride: int) -> Floats:
    sums = values.copy()
    for row in range(sums.shape[0]):
        for t in range(stride, sums.shape[1]):
            carried = keep * sums[row, t - stride]
            if abs(carried) > 1e-20:  # denormal numbers are slow
                sums[row, t] += carried
    return sums


def trailing(values: Floats, span: float, stride: int = 1) -> Floats:
    """The sum up to and including each period, in which a value fades by 1/e over `span` strides."""
    return _decayed(np.ascontiguousarray(values, np.float32), float(np.exp(-1 / span)), stride)


def around(values: Floats, span: float) -> Floats:
    """The same on both sides of each period."""
    return trailing(values, span) + trailing(values[:, ::-1], span)[:, ::-1] - values


@compiled
def _add_rows(values: Floats, group: Ints, sums: Floats) -> None:
    for row in range(values.shape[0]):
        for t in range(values.shape[1]):
            sums[group[row], t] += values[row, t]


def sum_by(values: Floats, group: Ints) -> Floats:
    """Add up the rows of each group; groups are numbered from 0."""
    sums = np.zeros((int(group.max()) + 1, values.shape[1]), np.float32)
    _add_rows(np.ascontiguousarray(values, np.float32), np.array(group, np.int64), sums)
    return sums


def ratio(above: Floats, below: Floats, otherwise: float = 0.0) -> Floats:
    known = below > 1e-12
    return np.where(known, above / np.where(known, below, 1), np.float32(otherwise))


def latest(flags: Flags) -> Ints:
    """The last flagged period up to and including each period, or -1."""
    periods = np.arange(flags.shape[1], dtype=np.int16)
    return np.maximum.accumulate(np.where(flags, periods, np.int16(-1)), axis=1)


def upcoming(flags: Flags) -> Ints:
    """The first flagged period from each period on, or the number of periods."""
    return flags.shape[1] - 1 - latest(flags[:, ::-1])[:, ::-1]


def delayed(values: Floats, periods: int, fill: float = 0.0) -> Floats:
    return np.pad(values, ((0, 0), (periods, 0)), constant_values=fill)[:, : values.shape[1]]


def beyond_noise(effect: Floats, variance: Floats) -> Floats:
    """Shrink an estimate towards zero: all of a weak one, and hardly any of a strong one."""
    square = effect * effect
    return effect * square / (square + variance)
