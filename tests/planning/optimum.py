"""Long-run costs of weekly ordering with lost sales: planning's own, and the least possible.

Demand is independent from period to period, so both follow exactly from a Markov chain. Its state
is the stock at an order day and, with a lead time of two weeks, the order that is a week away.
"""

import dataclasses

import numpy as np
import polars as pl
from scipy import stats

from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Period
from shelfcast.planning.ordering import propose_orders
from shelfcast.planning.plan import lookahead
from tests.planning.known import KnownShop, counted_demand
from tests.shops import day

WEEKLY_HOLDING_COST = 0.2


@dataclasses.dataclass
class Chain:
    """Daily periods with a lead time of 4 days, or weekly ones with a lead time of 2 weeks."""

    period: Period
    rate: float
    dispersion: float = 1.0
    shortage_cost: float = 1.0
    pack: int = 1

    def __post_init__(self):
        self.weekly = self.period is Period.WEEK
        week = self.rate * (1 if self.weekly else 7)
        self.size = (
            int((1 if self.weekly else 1.6) * week + 6 * np.sqrt(week * self.dispersion)) + 3 + self.pack
        )
        self.units = np.arange(self.size * (3 if self.weekly else 2))
        self.law = (
            stats.poisson(self.rate)
            if self.dispersion == 1
            else stats.nbinom(self.rate / (self.dispersion - 1), 1 / self.dispersion)
        )
        self.step = self.law.pmf(self.units[:, None] - self.units)  # stock before to stock after a period
        self.step[:, 0] = self.law.sf(self.units - 1)
        left = self.step @ self.units
        lost = self.rate - (self.units - left)
        self.cost = WEEKLY_HOLDING_COST * self.period.days / 7 * left + self.shortage_cost * lost

    def least_cost(self):
        return self._solve(lambda choices: choices[..., :: self.pack].min(axis=-1))

    def planned_cost(self):
        orders = np.minimum(self._planned_orders(), self.size - 1)
        return self._solve(lambda choices: np.take_along_axis(choices, orders[..., None], -1)[..., 0])

    def _solve(self, choose):
        """Relative value iteration; `choose` takes the value of each order, along the last axis."""
        with_order = np.minimum(self.units[:, None] + np.arange(self.size), self.units[-1])
        value = np.zeros(with_order.shape if self.weekly else len(self.units))
        for _ in range(2_000):
            if self.weekly:
                choices = self.cost[:, None, None] + np.tensordot(self.step, value[with_order], 1)
            else:
                choices = self._days(self._days(value[:, None], 3)[with_order, 0], 4)
            gain = choose(choices) - value
            value = value + 0.8 * (gain - gain.flat[0])
            if np.ptp(gain) < 1e-5:
                break
        return float(gain.flat[0])

    def _days(self, value, days):
        for _ in range(days):
            value = self.cost[:, None] + self.step @ value
        return value

    def _planned_orders(self):
        shop = KnownShop(self.period)
        item = shop.item(
            holding_cost=WEEKLY_HOLDING_COST / 7,
            shortage_cost=self.shortage_cost,
            terms=[{"lead_time_days": 14 if self.weekly else 4, "pack_size": self.pack}],
        )
        tables = shop.add("open_orders", **item, quantity=0, due=day(7)).tables()
        on_hand, coming = np.indices((len(self.units), self.size if self.weekly else 1), float)
        stores = pl.Series([f"{state:06}" for state in range(on_hand.size)])
        copies = np.zeros(on_hand.size, int)
        tables = dataclasses.replace(
            tables,
            stock=tables.stock[copies].with_columns(store=stores, on_hand=on_hand.ravel()),
            open_orders=tables.open_orders[copies].with_columns(store=stores, quantity=coming.ravel()),
        )
        mean = np.full((1, lookahead(tables, shop.calendar, 1)), self.rate)
        demand = counted_demand(mean, self.dispersion).take(copies)
        orders = propose_orders(
            tables, Forecast(shop.calendar, demand, copies == 0, copies, copies > 0)
        ).orders
        quantities = np.zeros(on_hand.size, int)
        quantities[orders["store"].cast(int).to_numpy()] = orders["quantity"].to_numpy()
        return quantities.reshape(on_hand.shape) if self.weekly else quantities
