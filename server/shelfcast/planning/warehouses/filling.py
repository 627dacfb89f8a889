"""Stores' coming orders that their warehouse cannot fill, and that they will therefore place again."""

from collections.abc import Callable

import numpy as np

from shelfcast.arrays import Floats

CRUMB = 1e-6  # of a unit: what adding up amounts may be off by


def orders_while_short(orders: Callable[[Floats], Floats], stock: float, gained: Floats) -> Floats:
    """What the stores order, shape (days, PATHS), if on the first days they get only what the warehouse has.

    `gained` (first days, PATHS) is its deliveries less all else that leaves. `orders` takes the share of
    each of those days' orders that is filled. A round settles the shares up to one more delivery.
    """
    filled = np.ones(gained.shape)
    for _ in range(len(gained) + 1):
        units = orders(filled)
        asked = units[: len(gained)]
        balance = stock + (gained - asked).cumsum(axis=0)
        unmet_so_far = np.maximum.accumulate(np.maximum(-balance, 0), axis=0)
        shipped = np.maximum(asked - np.diff(unmet_so_far, axis=0, prepend=0), 0)
        if np.allclose(shipped, asked * filled, atol=CRUMB):
            break
        filled = np.divide(shipped, asked, out=(unmet_so_far == 0).astype(np.float64), where=asked > 0)
    return units
