"""What a series is expected to sell before it has sold anything."""

import numpy as np

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.history.groups import Groups


def borrowed_levels(level: Floats, selling: Flags, groups: Groups) -> tuple[Floats, Floats]:
    """Each series' level as the others suggest it, and the variance of the log of that guess.

    The item's other stores come first, adjusted for this store's size; then its category here, its
    category anywhere, its store, and the chain.
    """
    log_level, weight = np.log(np.where(selling, level, 1)), selling.astype(np.float64)

    def of_others(values: Floats, weight: Floats, group: Ints) -> tuple[Floats, Floats]:
        count = np.bincount(group, weight)[group] - weight
        return (np.bincount(group, values * weight)[group] - values * weight) / count.clip(min=1), count

    elsewhere, stores = of_others(log_level, weight, groups.item)
    size, shared_items = of_others(log_level - elsewhere, weight * (stores > 0), groups.store)
    size *= shared_items / (shared_items + 2)
    guess, variance = np.zeros(len(level)), np.ones(len(level))
    for group, shift in (
        (groups.chain, 0),
        (groups.store, 0),
        (groups.category, size),
        (groups.shelf, 0),
        (groups.item, size),
    ):
        mean, count = of_others(log_level, weight, group)
        square, _ = of_others(log_level**2, weight, group)
        spread = ((square - mean**2) * count + 1) / (count + 1)
        guess, variance = np.where(count > 0, mean + shift, guess), np.where(count > 0, spread, variance)
    return np.exp(guess).astype(np.float32), variance.clip(0.1, 1).astype(np.float32)
