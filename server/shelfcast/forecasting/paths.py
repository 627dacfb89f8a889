"""Drawing demand paths from quantiles.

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
_STRIDE = 8


@compiled
def draw_paths(quantiles: Floats, spread: Floats, whole: Flags, ranked_up_to: Floats, paths: Floats) -> None:
    """Fill `paths` (series, periods, PATHS), by dealing each period's totals out to them.

    A path may take any total that is not below its last one, nor further below its own rank than the
    period's noise allows. Every deal that keeps to this is equally likely.
    """
    totals, before, floor = (
        np.empty(PATHS, np.float32),
        np.empty(PATHS, np.float32),
        np.empty(PATHS, np.float32),
    )
    holder, partner = np.empty(PATHS, np.uint32), np.empty(PATHS, np.uint32)
    for s in range(len(paths)):
        for rank in range(PATHS):
            holder[rank], before[rank] = rank, 0
        dealing, last_sd = False, 0.0
        for t in range(paths.shape[1]):
            for knot in range(len(LEVELS) - 1):
                low, rise = quantiles[s, t, knot], quantiles[s, t, knot + 1] - quantiles[s, t, knot]
                for rank in range(_FIRST_RANK[knot], _FIRST_RANK[knot + 1]):
                    totals[rank] = low + _WEIGHT[rank] * rise
            rounded, row = whole[s], paths[s, t]
            for rank in range(PATHS):
                total = np.rint(totals[rank]) if rounded else totals[rank]
                row[rank] = totals[rank] = total if total > before[rank] else before[rank]
            if not dealing and before[PATHS - 1] > ranked_up_to[s, t]:
                dealing, last_sd = True, _deviation(before)
            if dealing:
                sd = _deviation(totals)
                # The part of the period's spread that widens the total moves no path past another.
                variance = spread[s, t] * spread[s, t] - (sd - last_sd) * (sd - last_sd)
                leeway = np.float32((np.sqrt(variance) if variance > 0 else 0.0) + (0.5 if rounded else 0.0))
                for rank in range(PATHS):
                    lowest = totals[rank] - leeway
                    floor[rank] = lowest if lowest > before[rank] else before[rank]
                _count_below(totals, floor, partner)
                for rank in range(PATHS):
                    choices = np.uint32(rank + 1 - partner[rank])
                    partner[rank] += np.uint32(_die(t * PATHS + rank) * choices) >> 16
                # Fisher and Yates' shuffle, in which each rank swaps only as far down as it may go.
                for rank in range(PATHS):
                    holder[rank], holder[partner[rank]] = holder[partner[rank]], holder[rank]
                for rank in range(PATHS):
                    row[holder[rank]] = totals[rank]
                last_sd = sd
            before, totals = totals, before


@compiled
def _count_below(rising: Floats, floor: Floats, count: Ints) -> None:
    """How many of `rising` are below each `floor`, up to the floor's own rank: by strides, then by halves."""
    for rank in range(PATHS):
        passed = 0
        for stop in range(_STRIDE, PATHS, _STRIDE):
            passed += rising[stop - 1] < floor[rank]
        count[rank] = passed * _STRIDE
    for step in (4, 2, 1):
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
