import io

import numpy as np
import pytest
from PIL import Image

from shelfcast.vision.frames import LOOKS_BACK, Readings, fingerprint, frozen, is_dark
from shelfcast.vision.images import decode
from tests.filming import aisle
from tests.vision.drawing import frame_with

AISLE = frame_with([(100, 100), (200, 120)], (320, 240))


def recorded(picture, seed):
    """Encoded afresh, with new noise."""
    rng = np.random.default_rng(seed)
    noisy = (picture + rng.normal(0, 2, picture.shape)).clip(0, 255).round().astype(np.uint8)
    Image.fromarray(noisy).save(file := io.BytesIO(), "JPEG", quality=int(rng.integers(70, 95)))
    return decode(file.getvalue())


def frozen_minutes(pictures, every, value=2.0, sky=False):
    minutes = every * np.arange(len(pictures))
    readings = Readings(60.0 * minutes, np.full(len(minutes), value), np.array([*map(fingerprint, pictures)]))
    return minutes[frozen(readings, sky)].tolist()


@pytest.mark.parametrize("people", [0, 2])
def test_the_same_pixels_are_frozen_after_a_quarter_of_an_hour_and_until_they_change(people):
    assert frozen_minutes([AISLE] * 6 + [aisle(2), AISLE], 5, people) == [15, 20, 25]


def test_people_who_keep_still_under_fresh_noise_are_frozen_and_an_empty_aisle_is_not():
    pictures = [recorded(AISLE, seed) for seed in range(6)]
    assert frozen_minutes(pictures, 5) == [15, 20, 25]
    assert frozen_minutes(pictures, 5, value=0.3) == []


def test_one_person_who_shifts_a_little_keeps_the_picture_live():
    pictures = [frame_with([(100, 100), (200 + 4 * step, 120)], (320, 240)) for step in range(8)]
    assert frozen_minutes(pictures, 5) == []


def test_a_sky_may_keep_still_for_two_hours():
    assert frozen_minutes([recorded(AISLE, seed) for seed in range(6)], 30, 0, sky=True) == [120, 150]


@pytest.mark.parametrize("sky", [False, True])
def test_the_few_frames_looked_back_at_give_the_verdict_of_all(sky):
    rng, pictures = np.random.default_rng(0), [fingerprint(recorded(AISLE, seed)) for seed in (0, 1)] + [7]
    seconds = np.sort(rng.uniform(0, 86_400, 500))
    shown = np.array(pictures)[np.cumsum(rng.random(500) < 0.03) % 3]
    flags = frozen(Readings(seconds, values := rng.integers(0, 3, 500), shown), sky)
    assert 0.2 < flags.mean() < 0.95
    for last in range(500):
        few = np.unique([*np.searchsorted(seconds, seconds[last] - LOOKS_BACK, "right") - 1, last])
        few = few[few >= 0]
        assert frozen(Readings(seconds[few], values[few], shown[few]), sky)[-1] == flags[last]


def test_lights_out_and_a_blank_screen_are_dark_and_an_empty_aisle_is_not():
    no_signal = np.full((480, 640, 3), (0, 0, 255), np.uint8)
    no_signal[230:250, 260:380] = 255
    assert is_dark(aisle(3) // 12) and is_dark(no_signal) and not is_dark(aisle(0))


def test_a_ticking_clock_does_not_hide_a_frozen_picture():
    picture = aisle(3)
    stamped = picture.copy()
    stamped[2:8, :40] = 255
    assert fingerprint(stamped) == fingerprint(picture) != fingerprint(aisle(3))
