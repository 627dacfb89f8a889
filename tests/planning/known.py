"""Shops whose demand is known exactly, so that planning is tested without a forecaster."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import stats

from shelfcast.forecasting.demand import LEVELS, Demand
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar, Period
from shelfcast.planning.plan import Plan, lookahead, make_plan
from tests.shops import AS_OF, Shop


def counted_demand(mean, dispersion=1.0):
    """Independent periods in whole units: Poisson, or negative binomial if `dispersion` is above 1."""
    total = np.maximum(mean.cumsum(axis=1), 1e-9)[:, :, None]
    law = stats.poisson(total) if dispersion == 1 else stats.nbinom(total / (dispersion - 1), 1 / dispersion)
    units = law.ppf(LEVELS)
    quantiles = units - 0.5 + 0.999 * (LEVELS - law.cdf(units - 1)) / law.pmf(units)
    return Demand(mean, np.sqrt(mean * dispersion), quantiles, np.ones(len(mean), bool))


def exact_demand(mean):
    quantiles = np.repeat(mean.cumsum(axis=1)[:, :, None], len(LEVELS), axis=2)
    return Demand(mean, np.zeros_like(mean), quantiles, (mean % 1 == 0).all(axis=1))


@dataclass
class Outcome:
    """One series' part of a plan."""

    plan: Plan
    series: dict

    def rows(self, table):
        return getattr(self.plan, table).filter(**self.series)

    def __getitem__(self, column):
        return self.rows("forecast")[column].to_numpy()

    @property
    def order(self):
        return self.rows("orders").row(0, named=True)

    @property
    def ordered(self):
        return self.rows("orders")["quantity"].sum()

    @property
    def alerts(self):
        return dict(self.rows("alerts").select("kind", "message").iter_rows())


class KnownShop(Shop):
    """By default an item sells exactly 10 a day, so 40 in stock last until its order of 70 arrives."""

    def __init__(self, period=Period.DAY):
        super().__init__()
        self.calendar = Calendar(AS_OF, period)
        self.known = {}

    def item(self, rate=10, *, poisson=False, has_sold=True, silence=0, sales=(1,), **columns):
        """`rate` is the demand per period; the last value of a list goes on for ever."""
        series = super().item(sales, **columns)
        self.known[series["store"], series["sku"]] = (np.atleast_1d(rate), poisson, has_sold, silence)
        return series

    def plan(self, horizon=28):
        return make_plan(self.tables(), self.forecast(horizon), horizon)

    def forecast(self, horizon=28):
        tables = self.tables()
        periods = lookahead(tables, self.calendar, horizon)
        rates, poisson, has_sold, silence = zip(
            *(self.known[key] for key in tables.stock.select("store", "sku").iter_rows()), strict=True
        )
        mean = np.array([np.pad(rate, (0, periods), "edge")[:periods] for rate in rates], float)
        demand, noisy = exact_demand(mean), np.array(poisson)
        counted = counted_demand(mean[noisy])
        for part in ("spread", "quantiles", "whole"):
            getattr(demand, part)[noisy] = getattr(counted, part)
        silence = np.array(silence)
        return Forecast(
            self.calendar, demand, np.array(has_sold), silence, silence * self.calendar.period.days > 56
        )

    def outcome(self, series, horizon=28):
        return Outcome(self.plan(horizon), series)

    def ordered(self, *series):
        plan = self.plan()
        return [Outcome(plan, one).ordered for one in series]

    def store_alerts(self, store):
        return self.plan().alerts.filter(pl.col("sku").is_null(), store=store)["kind"].to_list()


def alone(*rate, **columns):
    """The outcome for a shop of one item."""
    shop = KnownShop()
    return shop.outcome(shop.item(*rate, **columns))
