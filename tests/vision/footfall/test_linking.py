import numpy as np
import pytest

from shelfcast.vision.footfall.linking import total

DAY = np.arange(42)
TRADE = np.array([80, 70, 90, 100, 130, 160, 60])[DAY % 7] * 10.0


def together(*views, camera=None):
    views, camera = np.array(views), camera or range(len(views))
    heard = np.array([np.isfinite(views[np.equal(camera, each)]).any(0) for each in set(camera)])
    return total(views, camera, heard)


def during(days, values):
    return np.where(days, values, np.nan)


def test_cameras_add_up():
    other = np.random.default_rng(0).uniform(0, 500, 42)
    assert together(TRADE, other, 0 * TRADE) == pytest.approx(TRADE + other)


def test_a_lost_camera_is_no_fall_in_trade():
    assert together(TRADE, during(DAY < 30, TRADE / 2)) == pytest.approx(1.5 * TRADE, rel=0.002)


def test_a_new_camera_is_no_rise_in_trade():
    assert together(TRADE, during(DAY > 39, 3 * TRADE)) == pytest.approx(4 * TRADE, rel=0.002)


def test_a_recalibrated_camera_is_no_change_in_trade_even_on_its_first_saturday():
    views = during(DAY < 40, TRADE), during(DAY == 40, TRADE / 2)
    assert together(*views, camera=[0, 0])[:41] == pytest.approx(TRADE[:41] / 2, rel=0.002)


def test_a_side_aisle_does_not_stand_for_the_store():
    totals = together(during(DAY != 20, TRADE), TRADE / 10)
    assert np.isnan(totals).nonzero()[0].tolist() == [20]


def test_a_camera_that_has_yet_to_see_a_whole_day_is_no_empty_department():
    assert np.isnan(total(np.array([[100.0], [np.nan]]), [0, 1], np.ones((2, 1), bool))).all()


@pytest.mark.parametrize("worked, unknown", [(0, range(7)), (5, range(5, 33))])
def test_a_camera_that_goes_on_sending_dark_frames_does_not_silence_the_store_for_ever(worked, unknown):
    totals = total(np.array([TRADE, during(worked > DAY, 2 * TRADE)]), [0, 1], np.ones((2, 42), bool))
    assert np.isnan(totals).nonzero()[0].tolist() == list(unknown)
