"""What moves demand reaches the forecast."""

from datetime import date

import numpy as np
import pytest

from shelfcast.periods import Calendar
from tests.forecasting.made import forecast_of, poisson, sku, tables_of
from tests.shops import AS_OF, day

ITEMS = 24


def mean_of(tables, **options):
    return forecast_of(tables, **options).demand.mean


def test_promotions_lift_by_their_depth_and_kind():
    rng, rate, rows = np.random.default_rng(0), np.full((ITEMS, 328), 10.0), []
    for item in range(ITEMS):
        past = [
            (start, rng.choice([0.1, 0.4]), rng.choice(["flyer", "shelf"])) for start in range(item, 290, 30)
        ]
        for start, depth, kind in [*past, (302, 0.1, "shelf"), (311, 0.4, "shelf"), (320, 0.4, "flyer")]:
            rate[item, start : start + 4] *= np.exp(2 * depth) * (1.6 if kind == "flyer" else 1)
            span = {"start": day(int(start) - 300), "end": day(int(start) - 297)}
            rows.append({"sku": sku(item), "discount": float(depth), "kind": str(kind), **span})
    mean = mean_of(tables_of(poisson(rate[:, :300]), promotions=rows))
    assert mean.mean(0) == pytest.approx(rate[0, 300:], rel=0.15)


def test_a_coming_price_cut_sells_more():
    rng = np.random.default_rng(0)
    price = np.hstack([rng.choice([1.6, 2, 2.4], (ITEMS, 14)), np.tile([2, 1.6], (ITEMS, 1))])
    rows = [
        {"sku": sku(item), "start": day(20 * spell - 280), "price": price[item, spell]}
        for item, spell in np.ndindex(price.shape)
    ]
    mean = mean_of(tables_of(poisson(20 * (price[:, :14].repeat(20, 1) / 2) ** -2), prices=rows)).mean(0)
    assert [mean[:20].mean(), mean[20:].mean()] == pytest.approx([20, 31.25], rel=0.1)


def test_a_countrys_moving_holiday_and_its_eve_are_found_a_year_later():
    dates = np.datetime64(AS_OF) + np.arange(-450, 0)
    sports_day = np.datetime64("2024-10-14")  # in Japan; the next is a week after the as-of date
    rate = 20 * np.select([dates == sports_day, dates == sports_day - np.timedelta64(1, "D")], [0.3, 2.5], 1)
    mean = mean_of(
        tables_of(poisson(np.tile(rate, (ITEMS, 1))), stores=[{"store": "S", "country": "JP"}])
    ).mean(0)
    assert mean[6] > 38 and mean[7] < 10
    assert np.delete(mean, [6, 7]) == pytest.approx(20, rel=0.2)


def test_easter_moves_with_the_calendar_without_being_listed():
    dates = np.datetime64(AS_OF) + np.arange(-700, 0)
    rate = np.where(dates == np.datetime64("2024-03-30"), 50, 20)
    tables = tables_of(poisson(np.tile(rate, (ITEMS, 1))))
    mean = mean_of(tables, calendar=Calendar(date(2025, 3, 26))).mean(0)
    assert mean[24] > 38  # the 19th of April
    assert mean[:7] == pytest.approx(20, rel=0.15)


def test_payday_lifts_its_days_of_the_month():
    rate = np.array([28 if day(offset).day in (25, 26) else 20 for offset in range(-300, 28)])
    mean = mean_of(tables_of(poisson(np.tile(rate[:300], (ITEMS, 1)))))
    assert mean.mean(0) == pytest.approx(rate[300:], rel=0.12)


@pytest.mark.parametrize("peak", [2.5, 0.4])
def test_a_strong_season_seen_once_is_borrowed_by_an_item_too_young_to_have_seen_it(peak):
    into_season = (np.arange(-430, 28) - 7) % 365
    rate = np.full((2 * ITEMS, 458), 8.0)
    rate[:ITEMS] *= np.where(into_season < 50, peak, 1)
    rate[0, :330] = 0
    items = [{"sku": sku(item), "category": "ices" if item < ITEMS else "soap"} for item in range(2 * ITEMS)]
    mean = mean_of(tables_of(poisson(rate[:, :430]), items=items))[:, 14:].mean(1)
    # One year is not proof, so a part of the move may be held back.
    for foreseen in (mean[1:ITEMS].mean(), mean[0]):
        assert 0.65 < np.log(foreseen / 8) / np.log(peak) < 1.2
    assert mean[ITEMS:].mean() == pytest.approx(8, rel=0.15)


def warm_shop(temperature, known):
    """Sales rise by 5% a degree. The last 28 days lie ahead, and the weather of `known` of them is given."""
    past = len(temperature) - 28
    days = [{"date": day(t - past), "store": "S", "temperature": temperature[t]} for t in range(past + known)]
    return tables_of(poisson(np.tile(20 * 1.05 ** (temperature[:past] - 15), (ITEMS, 1))), store_days=days)


def test_a_weather_forecast_counts_as_far_as_it_reaches():
    temperature = np.r_[15 + 4 * np.random.default_rng(0).standard_normal(250), 25, 25, 5, 5, [30] * 24]
    mean = mean_of(warm_shop(temperature, known=4)).mean(0)
    assert mean[:4] == pytest.approx(20 * 1.05 ** np.array([10, 10, -10, -10]), rel=0.2)
    assert mean[4:].mean() == pytest.approx(20, rel=0.1)


def test_unknown_weather_in_a_warming_spring_is_no_cold_snap():
    temperature = np.arange(128) * 0.2 + np.random.default_rng(0).standard_normal(128) * 2
    assert mean_of(warm_shop(temperature, known=0))[:, :5].mean() > 0.92 * 20 * 1.05**5


def test_footfall_is_read():
    sold = poisson(np.full((ITEMS, 120), 2.0))

    def with_footfall(lately):
        days = [
            {"date": day(t), "store": "S", "footfall": 500 if t < -10 else lately} for t in range(-120, 0)
        ]
        return mean_of(tables_of(sold, store_days=days), steps=0)[:, :7].mean()

    assert with_footfall(800) > 1.02 * with_footfall(300)


def test_the_buyers_factor_and_extra_move_the_mean_and_the_quantiles():
    overrides = [
        {"sku": sku(1), "start": day(0), "end": day(27), "factor": 2},
        {"sku": sku(2), "start": day(-2), "end": day(7), "extra": 100},
        {"sku": sku(3), "start": day(7), "end": day(99), "factor": 0},
    ]
    sold = np.tile(poisson(np.full(100, 10)), (4, 1))
    demand = forecast_of(tables_of(sold, overrides=overrides), steps=0).demand
    plain, doubled, extra, ended = demand.quantiles
    assert doubled == pytest.approx(2 * plain, rel=0.02)
    assert (extra - plain)[7:] == pytest.approx(80, abs=0.01)
    assert ended[-1] == pytest.approx(plain[6], rel=0.02)
    assert demand.mean[3, 7:].sum() == 0
