"""Shelves that receive, sell and throw away, one period at a time."""

import numpy as np

from shelfcast.arrays import Floats, Ints

_CRUMB = 1e-9  # what sums of weights leave behind


class Shelves:
    """One shelf per series. The oldest units sell first, and demand that finds none is lost.

    The records `received`, `sold`, `wasted`, `held` (at the period's end) and `stockout` (the share of the
    period with nothing to sell) have shape (series, periods). Orders are added to `received` ahead of time.
    """

    def __init__(self, on_hand: Floats, life: Floats, periods: int) -> None:
        """`life` counts the periods in which a unit may be sold, from its arrival; infinite if it keeps."""
        self.on_hand = on_hand.astype(float)
        self.received, self.sold, self.wasted, self.held, self.stockout = np.zeros((5, len(on_hand), periods))
        self._life: Ints = np.minimum(life, periods + 1).astype(int)
        self._received_so_far = np.zeros((len(on_hand), periods))

    def on_order(self, period: int) -> Floats:
        units: Floats = self.received[:, period:].sum(axis=1)
        return units

    def trade(self, period: int, demand: Floats) -> None:
        """Play the next period."""
        before = self._received_so_far[:, period - 1] if period else 0.0
        self._received_so_far[:, period] = before + self.received[:, period]
        available = np.maximum(self.on_hand + self.received[:, period], 0)  # less what was shipped today
        sold = np.minimum(demand, available)
        oldest = period + 1 - self._life  # what arrived up to this period expires tonight
        older = self._received_so_far[np.arange(len(oldest)), np.maximum(oldest, 0)]
        kept = np.minimum(
            available - sold, np.where(oldest < 0, np.inf, self._received_so_far[:, period] - older)
        )
        self.on_hand = np.where(kept > _CRUMB, kept, 0.0)
        self.sold[:, period] = sold
        self.wasted[:, period] = available - sold - kept
        self.held[:, period] = self.on_hand
        self.stockout[:, period] = 1 - np.divide(sold, demand, out=1.0 * (available > 0), where=demand > 0)
