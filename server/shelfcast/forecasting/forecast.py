"""What forecasting hands to planning."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shelfcast.arrays import Flags, Ints
from shelfcast.forecasting.demand import Demand
from shelfcast.periods import Calendar


@dataclass(frozen=True)
class Forecast:
    """One entry per row of `stock`. The buyer's `factor` and `extra` are already in the demand."""

    calendar: Calendar
    demand: Demand
    has_sold: Flags  # the series, or the item that it replaces, has sold before the as-of date
    silence: Ints  # periods since the last sale, where that is beyond chance and unexplained; else 0
    stopped: Flags  # that silence is no empty shelf: the item has stopped selling
    made_by: NDArray[np.str_] | None = None  # the model, or the member of a rack or blend
