"""Drawing one series' demand paths from its quantiles. Arrays of paths are float32, (periods, PATHS).

The loops are plain and free of branches, so that they vectorise and compile quickly.
"""

from statistics import NormalDist

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.compiled import compiled, vectorised

LEVELS = (0.005, 0.02, 0.05, 0.12, 0.25, 0.5, 0.75, 0.88, 0.95, 0.98, 0.995)
NORMAL_SCORES = np.array([NormalDist().inv_cdf(level) for level in LEVELS])
PATHS = 256  # a path's number fits a byte
RANK_SCORES = np.array([NormalDist().inv_cdf((rank + 0.5) / PATHS) for rank in range(PATHS)])

# Where each rank lies between two LEVELS.
_KNOT = np.clip(np.searchsorted(NORMAL_SCORES, RANK_SCORES) - 1, 0, len(LEVELS) - 2)
_WEIGHT = ((RANK_SCORES - NORMAL_SCORES[_KNOT]) / np.diff(NORMAL_SCORES)[_KNOT]).astype(np.float32)
_FIRST_RANK = np.searchsorted(_KNOT, np.arange(len(LEVELS))).astype(np.uint64)
_STRIDE = 16


@compiled
def draw_paths(quantiles: Floats, spread: Floats, whole: Flags, paths: Floats) -> None:
    """Fill `paths` (series, periods, PATHS)."""
    for s in range(len(paths)):
        rank_totals(quantiles[s], whole[s], paths[s])
        shuffle(paths[s], spread[s], whole[s], np.int64(0))


@compiled
def rank_totals(quantiles: Floats, whole: bool, totals: Floats) -> None:
    """Fill `totals` with each period's equally likely running totals, from the lowest up. None falls."""
    before = np.zeros(PATHS, np.float32)
    for t in range(len(totals)):
        row = totals[t]
        for knot in range(len(LEVELS) - 1):
            low, rise = quantiles[t, knot], quantiles[t, knot + 1] - quantiles[t, knot]
            for rank in range(_FIRST_RANK[knot], _FIRST_RANK[knot + 1]):
                row[rank] = low + _WEIGHT[rank] * rise
        for rank in range(PATHS):
            total = np.rint(row[rank]) if whole else row[rank]
            row[rank] = before[rank] = total if total > before[rank] else before[rank]


@compiled
def shuffle(totals: Floats, spread: Floats, whole: bool, first: int) -> None:
    """Turn `rank_totals` into paths, in place, by dealing out the totals of each period from `first` on.

    A path may take any total that is not below its last one, nor further below its own rank than the
    period's noise allows. Every deal that keeps to this is equally likely.
    """
    before, floor = np.zeros(PATHS, np.float32), np.zeros(PATHS, np.float32)
    holder, partner = np.empty(PATHS, np.uint32), np.empty(PATHS, np.uint32)
    for rank in range(PATHS):
        holder[rank] = rank
        before[rank] = totals[first - 1, rank] if first else 0
    last_sd = _deviation(before)
    for t in range(first, len(totals)):
        row = totals[t]
        sd = _deviation(row)
        # The part of the period's spread that widens the total moves no path past another.
        variance = spread[t] * spread[t] - (sd - last_sd) * (sd - last_sd)
        leeway = np.float32((np.sqrt(variance) if variance > 0 else 0.0) + (0.5 if whole else 0.0))
        for rank in range(PATHS):
            lowest = row[rank] - leeway
            floor[rank] = lowest if lowest > before[rank] else before[rank]
            before[rank] = row[rank]
        _count_below(before, floor, partner)
        for rank in range(PATHS):
            choices = np.uint32(rank + 1 - partner[rank])
            partner[rank] += np.uint32(_die(t * PATHS + rank) * choices) >> 16
        # Fisher and Yates' shuffle, in which each rank swaps only as far down as it may go.
        for rank in range(PATHS):
            holder[rank], holder[partner[rank]] = holder[partner[rank]], holder[rank]
        for rank in range(PATHS):
            row[holder[rank]] = before[rank]
        last_sd = sd


@compiled
def _count_below(rising: Floats, floor: Floats, count: Ints) -> None:
    """How many of `rising` are below each `floor`, up to the floor's own rank: by strides, then by halves."""
    for rank in range(PATHS):
        passed = 0
        for stop in range(_STRIDE, PATHS, _STRIDE):
            passed += rising[stop - 1] < floor[rank]
        count[rank] = passed * _STRIDE
    for step in (8, 4, 2, 1):
        for rank in range(PATHS):
            count[rank] += step * (rising[np.uint64(count[rank] + step - 1)] < floor[rank])
    for rank in range(PATHS):
        count[rank] = count[rank] if count[rank] < rank else rank


@compiled
def _die(throw: int) -> int:
    """Sixteen random bits that all series share, from the mixing step of MurmurHash3."""
    bits = np.uint32(throw + 1)
    bits = np.uint32((bits ^ bits >> 16) * 0x85EBCA6B)
    bits = np.uint32((bits ^ bits >> 13) * 0xC2B2AE35)
    return int(np.uint32(bits ^ bits >> 16) & 0xFFFF)


@vectorised
def _deviation(totals: Floats) -> float:
    middle, first, second = np.float64(totals[PATHS // 2]), 0.0, 0.0
    for rank in range(PATHS):
        off = totals[rank] - middle
        first += off
        second += off * off
    variance = (second - first * first / PATHS) / PATHS
    return float(np.sqrt(variance)) if variance > 0 else 0.0
