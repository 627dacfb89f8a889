"""How well a model would have forecast the latest periods."""

from dataclasses import dataclass, replace

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.errors import InputError
from shelfcast.forecasting.blocks import sample_of
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.demand import LEVELS
from shelfcast.forecasting.features.panel import Panel, build_panel
from shelfcast.forecasting.prediction import Forecaster, Run
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

RECENT_DAYS = 7
SCORED_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)


@dataclass(frozen=True)
class Accuracy:
    loss: float  # twice the pinball loss of the running totals, per unit sold
    wape: float
    bias: float  # above zero where the forecast is too high
    coverage: float  # the share of running totals inside the 90% interval


class Exam:
    """A forecast from the start of each week of the last `days`, until the as-of date. Any model may sit it.

    Warehouses are left out, and so are periods that were closed, unknown or had an empty shelf.
    A running total stops at the first open period that is left out. Of a large chain, one block counts.
    """

    def __init__(self, tables: Tables, calendar: Calendar, days: int = RECENT_DAYS) -> None:
        tables = sample_of(tables, calendar)
        # Today's empty shelves say nothing of those on earlier dates.
        self._tables = replace(tables, stock=tables.stock.with_columns(on_hand=1.0))
        horizons = [7 * weeks // calendar.period.days for weeks in range(1, max(days // 7, 1) + 1)]
        earlier = {n: _panel(tables, Calendar(calendar.start(-n), calendar.period), n) for n in horizons}
        self._today = _panel(tables, calendar, 0)
        self._panels = {horizon: panel for horizon, panel in earlier.items() if panel}

    def loss(self, card: ModelCard, run: Run) -> float | None:
        accuracy = self.accuracy(card, run)
        return accuracy.loss if accuracy else None

    def accuracy(self, card: ModelCard, run: Run) -> Accuracy | None:
        """None if nothing sold in the periods that count."""
        if not self._today or not self._panels:
            return None
        sums = sum(self._sums(self._today, panel, n, card, run) for n, panel in self._panels.items())
        pinball, totals, absolute, signed, sold, inside, cases = np.asarray(sums).tolist()
        return Accuracy(pinball / totals, absolute / sold, signed / sold, inside / cases) if totals else None

    def _sums(self, today: Panel, then: Panel, horizon: int, card: ModelCard, run: Run) -> Floats:
        last = slice(today.timeline.past - horizon, today.timeline.past)
        is_open = today.open[today.groups.store, last]
        shops = ~self._tables.stock["store"].is_in(self._tables.suppliers["supplier"].implode()).to_numpy()
        seen = (
            (today.trust[:, last] >= 1) & ~today.silence.hindsight[:, last] & (is_open > 0) & shops[:, None]
        )
        unbroken = seen & np.logical_and.accumulate(seen | (is_open == 0), axis=1)
        sold = today.demand[:, last].astype(np.float64) * is_open * seen

        demand = Forecaster(self._tables, then.timeline.calendar, horizon, card, run, then).forecast().demand
        total, error = sold.cumsum(1)[unbroken], (demand.mean - sold)[seen]
        levels = np.array(SCORED_LEVELS)
        miss = total[:, None] - np.stack([demand.total(level)[unbroken] for level in levels], 1)
        pinball = 2 * np.maximum(levels * miss, (levels - 1) * miss).mean(1)
        half_unit = np.broadcast_to(0.5 * demand.whole[:, None], seen.shape)[unbroken]
        inside = _inside(demand.quantiles[unbroken], total, np.maximum(half_unit, 1e-6))
        return np.array([part.sum() for part in (pinball, total, abs(error), error, sold, inside, unbroken)])


def _panel(tables: Tables, calendar: Calendar, horizon: int) -> Panel | None:
    try:
        return build_panel(tables, calendar, horizon)
    except InputError:  # nothing had sold by then
        return None


def _inside(quantiles: Floats, total: Floats, margin: Floats) -> Floats:
    """A count stands for a range of probability, and is inside the interval by the share of it that is."""
    low, high = (_probability_below(quantiles, total + side * margin) for side in (-1, 1))
    overlap = np.clip(high, 0.05, 0.95) - np.clip(low, 0.05, 0.95)
    return np.where(high - low > 1e-9, overlap / np.maximum(high - low, 1e-9), abs(low - 0.5) <= 0.45)


def _probability_below(quantiles: Floats, values: Floats) -> Floats:
    passed = (values[:, None] - quantiles[:, :-1]) / np.maximum(np.diff(quantiles), 1e-12)
    return LEVELS[0] + passed.clip(0, 1) @ np.diff(LEVELS)
