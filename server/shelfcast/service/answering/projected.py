"""Every series' projection over the usual horizon. After a change, only the series it concerns are redone."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.demand import Demand
from shelfcast.planning.position import Position
from shelfcast.planning.projection import project
from shelfcast.tables.series import SERIES_KEY

_SERIES_AT_ONCE = 16_384


@dataclass(frozen=True)
class Projected:
    series: pl.DataFrame  # store, sku
    demand: Demand
    position: Position
    figures: Floats  # as `figures_of` gives them

    @classmethod
    def of(
        cls, stock: pl.DataFrame, demand: Demand, position: Position, before: Projected | None
    ) -> Projected:
        """A series keeps its figures from `before` if its demand and position are the same to the bit."""
        series, count = stock.select(SERIES_KEY), stock.height
        figures, redo = np.empty((count, 2, demand.horizon), np.float32), np.ones(count, bool)
        moved = _rows_in(before.series, series) if before and not before.series.equals(series) else None
        for first in range(0, count, _SERIES_AT_ONCE):
            part = slice(first, first + _SERIES_AT_ONCE)
            if before:
                was = part if moved is None else moved[part]
                figures[part] = before.figures[was]
                redo[part] = _differ(position.take(part), before.position.take(was))
                if demand is not before.demand:
                    redo[part] |= _differ(demand.take(part), before.demand.take(was))
            if len(rows := first + redo[part].nonzero()[0]):
                figures[rows] = figures_of(demand.take(rows), position.take(rows))
        return cls(series, demand, position, figures)


def figures_of(demand: Demand, position: Position) -> Floats:
    """Shape (series, 2, periods): the residual stock, then the stock-out risk."""
    projection = project(demand, position, demand.horizon)
    return np.stack([projection.residual_stock, projection.stockout_risk], axis=1, dtype=np.float32)


def _rows_in(before: pl.DataFrame, series: pl.DataFrame) -> Ints:
    """A new series gets any row: if its demand and position are that row's, so are its figures."""
    rows = series.join(before.with_row_index("row"), on=SERIES_KEY, how="left", maintain_order="left")
    return rows["row"].fill_null(0).to_numpy()


def _differ(new: Demand | Position, old: Demand | Position) -> Flags:
    pairs = zip(vars(new).values(), vars(old).values(), strict=True)
    flags = [(a != b).reshape(len(a), -1).any(axis=1) for a, b in pairs if isinstance(a, np.ndarray)]
    return np.asarray(np.any(flags, axis=0))
