from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from shelfcast.vision.frames import fingerprint, is_dark
from shelfcast.vision.quarters import Readings, day_curve
from tests.filming import aisle

DAY = date(2025, 6, 2)
MIDNIGHT = datetime(2025, 6, 2, tzinfo=UTC).timestamp()


def curve(seconds, values, pictures=None):
    pictures = np.arange(len(seconds)) if pictures is None else np.array(pictures)
    return day_curve(Readings(MIDNIGHT + np.array(seconds), np.array(values, float), pictures), DAY, UTC)[0]


def second_by_second(seconds, values, pictures):
    usable, held = [], np.full(90_000, np.nan)
    for n, second in enumerate(seconds):
        first = n
        while first and pictures[first - 1] == pictures[n]:
            first -= 1
        held[second:] = np.nan
        if second - seconds[first] < 900 and np.isfinite(values[n]):
            held[second : second + 900] = values[n]
            usable.append(second // 900)
    return [np.nanmean(held[900 * q : 900 * q + 900]) if q in usable else np.nan for q in range(96)]


@pytest.mark.parametrize("seed", range(8))
def test_the_means_are_those_of_holding_each_count_second_by_second(seed):
    rng = np.random.default_rng(seed)
    seconds = np.sort(rng.choice(86_400, rng.integers(1, 400), replace=False))
    values = np.where(rng.random(len(seconds)) < 0.2, np.nan, rng.integers(0, 30, len(seconds)))
    pictures = np.cumsum(rng.random(len(seconds)) < 0.4)
    np.testing.assert_allclose(curve(seconds, values, pictures), second_by_second(seconds, values, pictures))


def test_a_burst_of_frames_weighs_only_as_long_as_it_lasts():
    assert curve([0, *range(810, 900)], [2] + [12] * 90)[0] == pytest.approx(3)


def test_a_repeated_frame_changes_nothing():
    once = curve([0, 600, 1200], [2, 8, 5])
    np.testing.assert_allclose(curve([0, 1, 600, 950, 1200], [2, 2, 8, 8, 5], [0, 0, 1, 1, 2]), once)


def test_a_picture_that_has_not_changed_for_a_quarter_of_an_hour_is_missing():
    means = curve(range(0, 3600, 60), [7] * 60, [1] * 45 + list(range(2, 17)))
    np.testing.assert_allclose(means[:4], [7, np.nan, np.nan, 7])


def test_a_day_with_no_frames_is_missing():
    assert np.isnan(curve([], [], np.array([], int))).all()


@pytest.mark.parametrize("zone, day", [("Asia/Kathmandu", DAY), ("Europe/Berlin", date(2025, 10, 26))])
def test_quarters_go_by_the_stores_clock(zone, day):
    zone = ZoneInfo(zone)
    seconds = np.array(
        [datetime(day.year, day.month, day.day, hour, tzinfo=zone).timestamp() for hour in (0, 23)]
    )
    means, heard = day_curve(Readings(seconds, np.array([1.0, 2.0]), np.arange(2)), day, zone)
    assert heard.nonzero()[0].tolist() == [0, 92] and means[heard].tolist() == [1, 2]


def test_lights_out_and_a_blank_screen_are_dark_and_an_empty_aisle_is_not():
    no_signal = np.full((480, 640, 3), (0, 0, 255), np.uint8)
    no_signal[230:250, 260:380] = 255
    assert is_dark(aisle(3) // 12) and is_dark(no_signal) and not is_dark(aisle(0))


def test_a_ticking_clock_does_not_hide_a_frozen_picture():
    picture = aisle(3)
    stamped = picture.copy()
    stamped[2:8, :40] = 255
    assert fingerprint(stamped) == fingerprint(picture) != fingerprint(aisle(3))
