"""The compiled loops under every order, against a shelf that is run one path and one day at a time."""

import numpy as np
import polars as pl
import pytest

from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.daily_paths import daily_totals
from shelfcast.planning.needs import path_needs

DAYS = 21


def sales_lost(line, demand, arriving):
    """In the cycle, with no order. The oldest goods sell first."""
    lots, lost = [[0, line["stock"]]], 0
    for day in range(line["next_day"]):
        life = line["shelf_life_days"] or DAYS
        lots = [lot for lot in lots if day - lot[0] < life] + [[day, arriving[day]]]
        wanted = demand[day]
        for lot in lots:
            sold = min(lot[1], wanted)
            lot[1], wanted = lot[1] - sold, wanted - sold
        lost += wanted * (day >= line["due_day"])
    return lost


@pytest.mark.parametrize("seed", range(12))
def test_the_need_is_what_a_shelf_would_lose_in_the_cycle_without_the_order(seed):
    rng = np.random.default_rng(seed)
    due = [0, 1, 5, DAYS - 1][seed % 4]
    line = {"stock": float(rng.integers(30)), "min_stock": 0.0, "lead_time_sd_days": 0.0, "due_day": due}
    line |= {"next_day": int(rng.integers(due, DAYS)) + 1, "shelf_life_days": [0, 1, 6][seed % 3]}
    demand = rng.poisson(4, (DAYS, PATHS))
    arriving = rng.integers(20, size=DAYS) * (rng.random(DAYS) < 0.3) * 1.0
    record = pl.DataFrame([line]).to_numpy(structured=True)[0]
    needs = path_needs(record, demand.cumsum(0).astype(np.float32), arriving, 1)
    assert needs.units[needs.end].clip(0).tolist() == [sales_lost(line, path, arriving) for path in demand.T]


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("elapsed", [0.0, 0.5])
def test_a_weeks_demand_falls_evenly_on_its_days_from_the_count_on(whole, elapsed):
    paths = np.tile(np.float32([[3], [3], [20]]), PATHS)
    totals = daily_totals(paths, 7, elapsed, whole, False)
    even = np.repeat([3, 0, 17], 7).cumsum() / 7 - 3 * elapsed / 7
    assert totals.mean(1) == pytest.approx(even, abs=0.02)
    assert (np.diff(totals, axis=0, prepend=0) >= 0).all() and (totals % 1 == 0).all() == whole
