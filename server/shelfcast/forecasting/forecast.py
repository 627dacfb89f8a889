"""What forecasting hands to planning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from shelfcast.arrays import Flags, Ints
from shelfcast.forecasting.demand import Demand
from shelfcast.periods import Calendar

if TYPE_CHECKING:
    from shelfcast.forecasting.blocks import Block


@dataclass(frozen=True)
class Forecast:
    """One entry per row of `stock`. The buyer's `factor` and `extra` are already in the demand."""

    calendar: Calendar
    demand: Demand
    has_sold: Flags  # the series, or the item that it replaces, has sold before the as-of date
    silence: Ints  # periods since the last sale, where that is beyond chance and unexplained; else 0
    stopped: Flags  # that silence is no empty shelf: the item has stopped selling
    made_by: NDArray[np.str_] | None = None  # the model, or the member of a rack or blend

    def take(self, rows: Ints | slice, horizon: int | None = None) -> Forecast:
        arrays: Any = {name: each[rows] for name, each in vars(self).items() if isinstance(each, np.ndarray)}
        return replace(self, demand=self.demand.take(rows, horizon), **arrays)

    @staticmethod
    def joined(blocks: Sequence[Block], forecasts: Iterable[Forecast]) -> Forecast:
        """The chain's, from one for each block, less its kin. Of a generator it holds one at a time."""
        parts = (each.take(slice(len(block.rows))) for block, each in zip(blocks, forecasts, strict=True))
        whole, series = next(parts), sum(len(block.rows) for block in blocks)
        if len(blocks) > 1:
            whole = _spread_out(whole, blocks[0].rows, series)
            for block, part in zip(blocks[1:], parts, strict=True):
                for target, values in zip(_arrays(whole), _arrays(part), strict=True):
                    target[block.rows] = values
        return whole


def _spread_out(part: Forecast, rows: Ints, series: int) -> Forecast:
    def grown(holder: Any) -> Any:
        arrays = {name: each for name, each in vars(holder).items() if isinstance(each, np.ndarray)}
        for name, values in arrays.items():
            arrays[name] = np.empty((series, *values.shape[1:]), values.dtype)
            arrays[name][rows] = values
        return replace(holder, **arrays)

    return replace(grown(part), demand=grown(part.demand))


def _arrays(forecast: Forecast) -> list[NDArray[Any]]:
    fields = (*vars(forecast).values(), *vars(forecast.demand).values())
    return [each for each in fields if isinstance(each, np.ndarray)]
