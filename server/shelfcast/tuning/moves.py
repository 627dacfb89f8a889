"""The moves of Buzzard Coney Hawk Optimization (BCHO), with its paper's equation numbers.

Where the paper is silent or misprinted, the three searches that it blends decide: African vultures,
artificial rabbits and Harris hawks. docs/tuning.md lists those places.
"""

import numpy as np

from shelfcast.arrays import Floats


def next_position(
    flock: Floats, losses: Floats, member: int, spent: float, rng: np.random.Generator
) -> Floats:
    """Where `member` tries next. `flock` (members, dims) lies in the unit cube; `spent` runs from 0 to 1."""
    points = 2 * flock - 1  # the moves pull towards zero, which had better be the middle than a corner
    best, second = points[losses.argsort(kind="stable")[:2]]
    own, satiation, energy = points[member], _satiation(spent, rng), 2 * rng.uniform(-1, 1) * (1 - spent)
    escape = 2 - spent
    if abs(satiation) >= 1:
        moved = (_perch(points, own, best, rng) + _detour(own, best, spent, rng)) / 2
    elif abs(energy) >= 0.5:
        leaders = (_approach(best, own, satiation) + _approach(second, own, satiation)) / 2
        moved = (leaders + (best - own) * (1 - energy / escape)) / 2  # 23
    else:
        clockwise, anticlockwise = rng.uniform(-1, 1, (2, len(own)))
        spiral = best * own * (clockwise * np.cos(own) + anticlockwise * np.sin(own)) / (2 * np.pi)  # 27, 28
        moved = best - (spiral + energy * np.abs(escape * best - points.mean(0))) / 2  # 26
    return np.clip((moved + 1) / 2, 0, 1)


def _satiation(spent: float, rng: np.random.Generator) -> float:
    """It fades as the trials run out, which turns searching into attacking."""
    angle = np.pi / 2 * spent
    upset = rng.uniform(-2, 2) * (np.sin(angle) ** 2.5 + np.cos(angle) - 1)
    return float(rng.uniform(1, 3) * rng.uniform(-1, 1) * (1 - spent) + upset)


def _perch(points: Floats, own: Floats, best: Floats, rng: np.random.Generator) -> Floats:
    """The hawk's half of 19 and 20: beside another of the flock, or anywhere."""
    reach = rng.uniform(0, 2, len(own))
    if rng.random() >= 0.5:
        other = points[rng.integers(len(points))]
        return other - rng.random(len(own)) * np.abs(other - 2 * reach * own)
    return best - points.mean(0) - reach * rng.uniform(-1, 1, len(own))


def _detour(own: Floats, best: Floats, spent: float, rng: np.random.Generator) -> Floats:
    """The rabbit's half of 19 and 20."""
    run = (np.e - np.exp(spent**2)) * np.sin(2 * np.pi * rng.random(len(own)))  # 22
    return own + run * np.abs(best - own) + round(0.5 * (0.05 + rng.random())) * rng.normal(size=len(own))


def _approach(leader: Floats, own: Floats, satiation: float) -> Floats:
    """24 and 25."""
    gap = leader - own**2
    return leader - satiation * np.divide(leader * own, gap, out=np.zeros_like(gap), where=gap != 0)
