import numpy as np
import pytest

from shelfcast.vision.climate.days import good_weather


def verdict(bad_at):
    curve = np.full(96, np.nan)
    curve[[int(4 * hour) for hour in bad_at]] = list(bad_at.values())
    return good_weather(curve[None]).values[0]


@pytest.mark.parametrize(
    "bad_at, good",
    [
        ({8: 0, 12: 0, 17: 0}, 1),
        ({8: 0, 12: 1, 17: 0}, 0),
        ({17: 1}, 0),
        ({12: 0}, 1),
        ({9.5: 1, 12: 0}, 0),
        ({3: 1, 8: 0, 22: 1}, 1),
    ],
)
def test_a_day_is_good_unless_one_of_its_three_looks_shows_rain(bad_at, good):
    assert verdict(bad_at) == good


def test_one_stray_frame_among_many_does_not_spoil_a_day():
    assert verdict(dict.fromkeys(np.arange(6, 20, 0.25), 0) | {12: 1}) == 1


def test_frames_of_the_night_alone_say_nothing():
    assert np.isnan(verdict({2: 1, 23: 0})) and np.isnan(verdict({}))
