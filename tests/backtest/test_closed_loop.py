from dataclasses import replace

import polars as pl
import pytest

from benchmarks.closed_loop import closed_year
from shelfcast.backtest.baselines import moving_average
from shelfcast.backtest.contender import trained_before
from shelfcast.simulation import simulate_chain
from tests.shops import AS_OF

LEAN = 0.5  # a service level at which every other cycle ends with an empty shelf


def weekly_chain(service_level):
    chain = simulate_chain(AS_OF, stores=2, items=18, days=2 * 364)
    items = chain.tables.items.with_columns(service_level=pl.lit(service_level, pl.Float64))
    suppliers = chain.tables.suppliers.with_columns(order_weekdays=pl.lit(None, pl.String))
    return replace(chain, tables=replace(chain.tables, items=items, suppliers=suppliers))


@pytest.mark.parametrize(("recorded", "service_level"), [(True, LEAN), (False, None)])
@pytest.mark.slow
def test_a_year_on_its_own_sales_does_not_spiral_down(recorded, service_level):
    quarters = closed_year(
        weekly_chain(service_level), lambda scope: trained_before(scope, "tcn", 40), recorded
    )
    assert quarters["forecast/demand"][-1] > 0.88
    assert quarters["ordered/demand"][-1] > 0.87
    assert quarters["fill_rate"][-1] > quarters["fill_rate"][0] - 0.07


def test_an_average_that_takes_empty_shelves_for_low_demand_does_spiral_down():
    quarters = closed_year(weekly_chain(LEAN), lambda scope: moving_average, record_stockouts=False)
    assert quarters["forecast/demand"][-1] < 0.7 < quarters["forecast/demand"][0]
