from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from shelfcast.vision.frames import Readings
from shelfcast.vision.quarters import day_curve

DAY = date(2025, 6, 2)
MIDNIGHT = datetime(2025, 6, 2, tzinfo=UTC).timestamp()


def curve(seconds, values):
    readings = Readings(MIDNIGHT + np.array(seconds), np.array(values, float), np.arange(len(seconds)))
    return day_curve(readings, DAY, UTC)[0]


def second_by_second(seconds, values):
    usable, held = [], np.full(90_000, np.nan)
    for second, value in zip(seconds, values, strict=True):
        held[second:] = np.nan
        if np.isfinite(value):
            held[second : second + 900] = value
            usable.append(second // 900)
    return [np.nanmean(held[900 * q : 900 * q + 900]) if q in usable else np.nan for q in range(96)]


@pytest.mark.parametrize("seed", range(8))
def test_the_means_are_those_of_holding_each_count_second_by_second(seed):
    rng = np.random.default_rng(seed)
    seconds = np.sort(rng.choice(86_400, rng.integers(1, 400), replace=False))
    values = np.where(rng.random(len(seconds)) < 0.2, np.nan, rng.integers(0, 30, len(seconds)))
    np.testing.assert_allclose(curve(seconds, values), second_by_second(seconds, values))


def test_a_burst_of_frames_weighs_only_as_long_as_it_lasts():
    assert curve([0, *range(810, 900)], [2] + [12] * 90)[0] == pytest.approx(3)


def test_a_repeated_frame_changes_nothing():
    once = curve([0, 600, 1200], [2, 8, 5])
    np.testing.assert_allclose(curve([0, 1, 600, 950, 1200], [2, 2, 8, 8, 5]), once)


def test_a_day_with_no_frames_is_missing():
    assert np.isnan(curve([], [])).all()


@pytest.mark.parametrize("zone, day", [("Asia/Kathmandu", DAY), ("Europe/Berlin", date(2025, 10, 26))])
def test_quarters_go_by_the_stores_clock(zone, day):
    zone = ZoneInfo(zone)
    seconds = np.array(
        [datetime(day.year, day.month, day.day, hour, tzinfo=zone).timestamp() for hour in (0, 23)]
    )
    means, heard = day_curve(Readings(seconds, np.array([1.0, 2.0]), np.arange(2)), day, zone)
    assert heard.nonzero()[0].tolist() == [0, 92] and means[heard].tolist() == [1, 2]
