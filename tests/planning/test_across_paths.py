import numpy as np
import pytest

from shelfcast.forecasting.paths import PATHS
from shelfcast.planning.across_paths import nth_lowest

RNG = np.random.default_rng(0)
SAMPLES = {
    "ties": RNG.poisson(2, PATHS) - 3.0,
    "both signs": RNG.normal(size=PATHS) * 10.0 ** RNG.integers(-300, 300, PATHS),
    "neighbours": 1 + RNG.integers(3, size=PATHS) * np.finfo(float).eps,
    "no limit": RNG.choice([-np.inf, -0.0, 0.0, np.inf], PATHS),
}


@pytest.mark.parametrize("values", SAMPLES.values(), ids=SAMPLES)
def test_the_nth_lowest_is_that_of_a_sort(values):
    assert [nth_lowest(values, rank) for rank in range(PATHS)] == sorted(values)
