from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy import stats

from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.demand import LEVELS
from shelfcast.forecasting.recent import Exam
from shelfcast.periods import Calendar, Period
from tests.forecasting.made import poisson, tables_of
from tests.shops import AS_OF, CALENDAR

CARD = ModelCard("tcn", Period.DAY, AS_OF, False, {name: [] for name in ID_COLUMNS}, makers=["tcn"])


def recent_accuracy(tables, calendar, card, run):
    return Exam(tables, calendar).accuracy(card, run)


def saying(rate, quantiles=lambda totals: totals[..., None] + np.zeros(len(LEVELS))):
    """A model that forecasts this rate on every open day."""

    def run(tensors):
        mean = rate * tensors["open"]
        return {"mean": mean, "spread": mean, "quantiles": quantiles(mean.cumsum(1)), "maker": 0}

    return run


def test_a_forecast_a_fifth_too_high_is_scored_so():
    found = recent_accuracy(tables_of([[3] * 30 + [10] * 7]), CALENDAR, CARD, saying(12))
    assert (found.loss, found.wape, found.bias, found.coverage) == pytest.approx((0.2, 0.2, 0.2, 0))


def test_the_model_sees_nothing_of_the_days_that_it_is_scored_on():
    def by_the_baseline(tensors):
        return saying(tensors["baseline"])(tensors)

    found = recent_accuracy(tables_of([[10] * 60 + [20] * 7]), CALENDAR, CARD, by_the_baseline)
    assert found.bias == pytest.approx(-0.5, abs=0.01)


def test_empty_shelves_and_warehouses_are_not_scored():
    tables = tables_of([[10] * 33 + [0, 2, 10, 10]], stockout=[[0] * 33 + [1, 0.8, 0, 0]])
    found = recent_accuracy(tables, CALENDAR, CARD, saying(10))
    assert (found.loss, found.wape) == (0, 0)
    supplying = tables_of([[10] * 37], suppliers=[{"sku": "0000", "supplier": "V", "lead_time_days": 1}])
    warehouse = replace(supplying, suppliers=supplying.suppliers.with_columns(supplier=pl.lit("S")))
    assert recent_accuracy(warehouse, CALENDAR, CARD, saying(10)) is None


def test_a_history_too_short_to_forecast_from_has_no_score():
    assert recent_accuracy(tables_of([[10] * 5]), CALENDAR, CARD, saying(10)) is None


def test_a_true_interval_covers_nine_in_ten_even_for_small_counts():
    def true(totals):
        counts, levels, rate = np.arange(40), np.array(LEVELS), totals[0, :, None]
        curves = stats.poisson.cdf(counts - 1, rate)
        return np.stack([np.interp(levels, curve, counts - 0.5) for curve in curves]) + 0 * totals[..., None]

    found = recent_accuracy(tables_of(poisson(np.full((1500, 40), 0.7))), CALENDAR, CARD, saying(0.7, true))
    assert found.coverage == pytest.approx(0.9, abs=0.025)


def test_a_longer_exam_forecasts_from_each_of_its_weeks():
    horizons, weekly = [], replace(CARD, period=Period.WEEK)
    exam = Exam(tables_of([[70] * 20], step=7), Calendar(AS_OF, Period.WEEK), days=21)
    loss = exam.loss(weekly, lambda tensors: horizons.append(tensors["open"].shape[1]) or saying(63)(tensors))
    assert horizons == [1, 2, 3] and loss == pytest.approx(0.1)
