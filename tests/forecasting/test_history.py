"""From sales to demand."""

import numpy as np
import pytest

from shelfcast.errors import InputError
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.periods import Calendar, Period
from tests.forecasting.made import panel_of, poisson, sku, tables_of
from tests.shops import AS_OF, day

STEADY = [10] * 200


def state(*series, **options):
    """How the first series' last period is read."""
    silence = panel_of([*series, [10] * len(series[0])], **options).silence
    return "empty" if silence.empty[0, -1] else "stopped" if silence.stopped[0, -1] else "selling"


@pytest.mark.parametrize(
    ("zeros", "expected"), [(1, "selling"), (4, "empty"), (56, "empty"), (57, "stopped")]
)
def test_a_silence_is_an_empty_shelf_for_eight_weeks(zeros, expected):
    assert state(STEADY + [0] * zeros) == expected


def test_a_slow_mover_may_be_silent_for_weeks():
    assert state(([1] + [0] * 9) * 20 + [0] * 15) == "selling"


def test_an_item_for_saturdays_is_not_silent_on_other_days():
    assert state([0, 0, 0, 0, 0, 40, 0] * 30 + [0] * 4) == "selling"
    assert state([0, 0, 0, 0, 0, 40, 0] * 30 + [0] * 28) == "empty"


def test_a_recorded_stock_out_never_becomes_a_stop():
    stockout = np.zeros((2, 300))
    stockout[0, 200:] = 1
    assert state(STEADY + [0] * 100, stockout=stockout) == "selling"


def test_a_short_special_is_over_after_four_weeks():
    assert state([0] * 100 + [10] * 14 + [0] * 28) == "empty"
    assert state([0] * 100 + [10] * 14 + [0] * 29) == "stopped"


def test_goods_of_one_season_stop_when_they_stopped_last_year():
    assert state([10] * 90 + [0] * 274 + [10] * 90 + [0] * 14) == "stopped"
    assert state([10] * 90 + [0] * 274 + [10] * 30 + [0] * 14) == "empty"


def test_under_one_percent_of_healthy_series_look_silent():
    rng = np.random.default_rng(0)
    rate = rng.lognormal(0, 1.5, (2000, 1)) * np.tile([0.7, 0.8, 0.8, 1, 1.3, 2, 0.3], 30)
    silence = panel_of(poisson(rate * rng.gamma(2, 0.5, rate.shape))).silence
    assert (silence.empty | silence.stopped)[:, -30:].mean() < 0.005


def test_demand_behind_recorded_stock_outs_is_recovered():
    rng = np.random.default_rng(0)
    demand = poisson(10 * rng.gamma(4, 0.25, (40, 200))).astype(float)
    sold = np.minimum(demand, 14)
    panel = panel_of(sold, stockout=1 - sold / demand.clip(min=1) - (demand == 0))
    assert sold.mean() < 0.9 * demand.mean()
    assert panel.demand[panel.trust > 0].mean() == pytest.approx(demand.mean(), rel=0.02)


def test_late_hours_lost_are_learned_to_cost_less():
    rng = np.random.default_rng(0)
    stockout = rng.random((40, 200)) * (rng.random((40, 200)) < 0.4)
    panel = panel_of(poisson(50 * (1 - stockout**3)), stockout=stockout)
    assert panel.demand[(stockout > 0.4) & (stockout < 0.8)].mean() == pytest.approx(50, rel=0.05)


def test_a_bulk_sale_is_left_out_but_a_new_level_is_not():
    panel = panel_of([[*STEADY, 500, 10, 10], [*STEADY, 100, 100, 100]])
    assert panel.trust[:, -3:].tolist() == [[0, 1, 1], [1, 1, 1]]


def test_a_peak_that_the_whole_store_shares_is_demand():
    assert panel_of([[*STEADY, 60, 10]] * 10).trust[:, -2].all()


def test_a_day_on_which_a_busy_store_sold_nothing_is_unknown():
    sold = np.full((20, 100), 10)
    sold[:, 80:83] = 0
    panel = panel_of(sold)
    assert not panel.trust[:, 80:83].any()
    assert panel.open[0, 100:].all()


@pytest.mark.parametrize("listed", [True, False])
def test_a_store_that_shuts_every_sunday_will_shut_on_the_next(listed):
    closed = [{"date": day(offset), "store": "S", "closed": True} for offset in range(-64, 0, 7)]
    panel = panel_of([[10, 10, 10, 10, 10, 10, 0] * 10] * 20, **({"store_days": closed} if listed else {}))
    assert panel.open[0, 70:84].tolist() == [1, 1, 1, 1, 1, 1, 0] * 2


def test_a_stated_opening_beats_the_habit():
    days = [{"date": day(offset), "store": "S", "closed": offset < 0} for offset in range(-64, 7, 7)]
    assert panel_of([[10, 10, 10, 10, 10, 10, 0] * 10], store_days=days).open[0, [76, 83]].tolist() == [1, 0]


def test_a_part_week_of_daily_rows_is_scaled_up():
    tables = tables_of([[10] * 66 + [0] * 4])
    assert build_panel(tables, Calendar(AS_OF, Period.WEEK), 4).demand[0] == pytest.approx([70] * 10)


@pytest.mark.parametrize("start", [-30, 0, 3])
def test_a_stores_first_price_is_no_change_from_the_chains_of_the_same_day(start):
    prices = [{"store": store, "sku": sku(0), "start": day(start), "price": 4.0} for store in ("S", None)]
    prices[0]["price"] = 5.0
    assert not panel_of([STEADY], prices=prices).offers.log_price.any()


def test_a_stores_own_price_beats_the_chains_from_the_same_day():
    prices = [
        {"store": store, "sku": sku(0), "start": day(start), "price": price}
        for store, start, price in (("S", 3, 1.0), (None, 3, 4.0), (None, -500, 2.0))
    ]
    assert np.exp(panel_of([STEADY], prices=prices).offers.log_price[0, [0, 202, 203]]) == pytest.approx(
        [1, 1, 0.5]
    )


def test_a_shop_with_no_sales_before_the_date_is_refused():
    with pytest.raises(InputError, match="nothing to forecast from"):
        build_panel(tables_of([STEADY]), Calendar(day(-200)), 28)


def test_an_item_as_old_as_a_short_history_is_no_special():
    assert state([20] * 30 + [0] * 40) == "empty"


def test_eight_weeks_are_eight_weeks_in_a_store_that_shuts_at_weekends():
    week = [10] * 5 + [0] * 2
    silence = panel_of([week * 20 + [0] * 56, week * 19 + [0] * 63] + [week * 28] * 20).silence
    assert silence.stopped[:2, -1].tolist() == [False, True]


def test_sales_on_days_flagged_as_sold_out_are_the_least_that_demand_was():
    panel = panel_of([[100] * 60], stockout=np.ones((1, 60)))
    assert (panel.demand == 100).all() and panel.trust.all()


def test_a_mistyped_price_counts_as_the_deepest_discount():
    prices = [
        {"sku": sku(0), "start": day(start), "price": price} for start, price in ((-300, 10), (0, 0.01))
    ]
    assert np.exp(panel_of([STEADY], prices=prices).offers.log_price[0, -1]) == pytest.approx(0.3)


@pytest.mark.parametrize(("stockout", "demand"), [(0.5, 6), (0.99, 21)])
def test_a_first_day_on_sale_for_minutes_is_scaled_up_only_so_far(stockout, demand):
    assert panel_of([[3]], stockout=[[stockout]]).demand[0, 0] == pytest.approx(demand)
