import numpy as np
import pytest

from tests.forecasting.made import forecast_of, poisson, tables_of
from tests.shops import day


def test_the_weather_that_cameras_saw_teaches_what_a_wet_day_costs():
    good = np.r_[np.random.default_rng(0).random(200) < 0.6, 1, 0, 0, 1]
    days = [{"date": day(t - 200), "store": "S", "good_weather": value} for t, value in enumerate(good)]
    sold = poisson(np.tile(np.where(good[:200], 20.0, 12.0), (8, 1)))
    mean = forecast_of(tables_of(sold, store_days=days), steps=0).demand.mean
    assert mean.mean(0)[:4] == pytest.approx([20, 12, 12, 20], rel=0.2)
