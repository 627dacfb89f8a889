"""A small shop whose items sell half as much in the week after a promotion. No baseline knows that."""

from functools import cache

import numpy as np

from shelfcast.forecasting.prediction import predict
from shelfcast.periods import Calendar
from tests.forecasting.made import poisson, sku, tables_of
from tests.shops import day

STEPS, DAYS, ITEMS = 6, 134, 8
EARLIER = Calendar(day(-14))


def rates(days=DAYS, items=ITEMS):
    """The true demand, and which days are on promotion."""
    place = (np.arange(days) + 5 * np.arange(items)[:, None]) % 23
    shape = np.select([place < 4, place < 11], [2.0, 0.5], 1.0)
    return np.geomspace(0.4, 40, items)[:, None] * shape, place < 4


@cache
def shop(days=DAYS, items=ITEMS):
    """The last item has never sold, and the store is closed on the fourth day from EARLIER."""
    rate, promoted = rates(days, items)
    promotions = [
        {"sku": sku(item), "start": day(int(n) - days), "end": day(int(n) - days), "discount": 0.3}
        for item, n in zip(*promoted.nonzero(), strict=True)
    ]
    sold = np.vstack([poisson(rate), np.zeros(days)])
    sold[:, -11] = 0
    return tables_of(
        sold, promotions=promotions, store_days=[{"date": day(-11), "store": "S", "closed": True}]
    )


def figures(model, tables=None, horizon=14, calendar=EARLIER):
    """Shape (series, horizon, 2 + LEVELS): the mean, the spread and the quantiles."""
    demand = predict(tables or shop(), calendar, horizon, model.card, model.run).demand
    return np.dstack([demand.mean, demand.spread, demand.quantiles])
