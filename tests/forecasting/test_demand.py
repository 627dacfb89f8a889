from dataclasses import replace

import numpy as np
import pytest

from shelfcast.forecasting.demand import LEVELS, Demand

DAYS = 12


def simulated(rate, level_cv):
    """Running totals by brute force, and the Demand that describes them."""
    rng = np.random.default_rng(0)
    level = rng.gamma(level_cv**-2, level_cv**2, (40_000, 1)) if level_cv else 1
    daily = rng.poisson(rate * level, (40_000, DAYS))
    totals = daily.cumsum(1)
    quantiles = np.quantile(totals + rng.uniform(-0.5, 0.5, (len(totals), 1)), LEVELS, axis=0).T
    return totals, Demand(daily.mean(0)[None], daily.std(0)[None], quantiles[None], np.array([True]))


@pytest.mark.parametrize(
    ("rate", "level_cv", "stock", "delivery"),
    [(10, 0, 50, 70), (10, 0.3, 50, 70), (0.3, 0, 1, 2), (2, 0.5, 8, 10)],
)
def test_paths_give_the_risk_that_brute_force_gives(rate, level_cv, stock, delivery):
    totals, demand = simulated(rate, level_cv)
    supply = stock + delivery * (np.arange(DAYS) >= 5)
    paths = demand.paths()[0].T
    assert (paths > supply).any(1).mean() == pytest.approx((totals > supply).any(1).mean(), abs=0.035)
    assert np.diff(paths).std() == pytest.approx(np.diff(totals).std(), rel=0.15)


def test_paths_never_fall_and_keep_the_quantiles():
    _, demand = simulated(10, 0.3)
    paths = demand.paths()[0]
    assert (np.diff(paths, axis=0) >= 0).all()
    for level in (0.05, 0.5, 0.95):
        assert np.quantile(paths, level, axis=1) == pytest.approx(demand.total(level)[0], abs=1.5)


def test_a_series_has_the_same_paths_in_any_company_and_for_any_horizon():
    parts = [vars(simulated(rate, 0.2)[1]) for rate in (1, 30)]
    both = Demand(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
    assert (both.take(slice(1, 2), horizon=5).paths()[0] == both.paths()[1, :5]).all()


@pytest.mark.parametrize("rate", [0.05, 3, 400])
@pytest.mark.parametrize("whole", [True, False])
def test_no_path_drops_further_below_its_rank_than_the_noise_allows(rate, whole):
    demand = replace(simulated(rate, 0.3)[1], whole=np.array([whole]))
    paths = demand.paths()[0]
    assert (np.diff(paths, axis=0, prepend=0) >= 0).all()
    noise = np.sqrt((demand.spread[0] ** 2 - np.diff(paths.std(axis=1), prepend=0) ** 2).clip(0))
    for t in range(1, DAYS):
        # Paths with the same last total may hold their ranks in any order; this one is the most lenient.
        by_rank = paths[t][np.lexsort((paths[t], paths[t - 1]))]
        assert (by_rank >= np.sort(paths[t]) - noise[t] - 0.5 * whole - 1e-3).all()
