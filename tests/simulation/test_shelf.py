import numpy as np
import pytest

from shelfcast.simulation.shelf import Shelves


def unit_by_unit(on_hand, life, received, demand):
    """Sold, wasted and held in each period, with every unit's arrival written down."""
    units, record = [0] * on_hand, []
    for period, (coming, wanted) in enumerate(zip(received, demand, strict=True)):
        units += [period] * coming
        sold, units = len(units[:wanted]), units[wanted:]
        fresh = [arrival for arrival in units if period + 1 - arrival < life]
        record.append((sold, len(units) - len(fresh), len(fresh)))
        units = fresh
    return record


@pytest.mark.parametrize("life", [1, 2, 5, np.inf])
def test_the_oldest_units_sell_first_and_expired_ones_are_thrown_away(life):
    rng = np.random.default_rng(0)
    on_hand, demand = rng.integers(0, 20, 30), rng.poisson(3, (30, 40))
    received = rng.integers(0, 25, (30, 40)) * (rng.random((30, 40)) < 0.3)
    shelves = Shelves(on_hand, np.full(30, life), 40)
    shelves.received += received
    for period in range(40):
        shelves.trade(period, demand[:, period])
    expected = [unit_by_unit(on_hand[row], life, received[row], demand[row]) for row in range(30)]
    assert np.array_equal(np.stack([shelves.sold, shelves.wasted, shelves.held], axis=-1), expected)


def test_the_stockout_is_the_share_of_the_day_without_stock():
    shelves = Shelves(np.array([0.0, 0, 3, 9, 9]), np.full(5, np.inf), 1)
    shelves.trade(0, np.array([0.0, 4, 4, 4, 0]))
    assert shelves.stockout[:, 0].tolist() == [1, 1, 0.25, 0, 0]
