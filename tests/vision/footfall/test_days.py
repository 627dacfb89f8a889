import numpy as np
import pytest

from shelfcast.errors import InputError
from shelfcast.vision.footfall.days import person_hours, quarters_of

HOUR = np.arange(96) / 4
SMOOTH = 4 + 8 * np.exp(-(((HOUR - 14) / 4) ** 2))
LUNCH_RUSH = np.where(HOUR // 1 == 12, 30.0, 5.0)


def seen(people, *spans):
    return np.where(np.any([(start <= HOUR) & (end > HOUR) for start, end in spans], 0), people, np.nan)


def figures(*curves, hours=""):
    return person_hours(np.arange(len(curves)), np.array(curves), hours).values


def test_footfall_is_person_hours():
    assert figures(seen(5, (8, 20))) == pytest.approx([60])


def test_an_hours_outage_is_bridged_even_on_a_cameras_first_day():
    assert figures(seen(SMOOTH, (8, 13), (14, 20))) == pytest.approx(
        figures(seen(SMOOTH, (8, 20))), rel=0.005
    )


@pytest.mark.parametrize("spans", [[(8, 12), (13, 20)], [(9, 20)], [(8, 19)], [(8, 14), (17, 20)]])
def test_an_outage_takes_the_usual_shape_at_that_days_level(spans):
    usual = seen(LUNCH_RUSH, (8, 20))
    assert figures(*[usual] * 3, seen(1.5 * LUNCH_RUSH, *spans))[-1] == pytest.approx(1.5 * 85)


def test_one_frame_an_hour_gives_what_a_constant_watch_does():
    hourly = np.where(HOUR % 1 == 0.5, SMOOTH, np.nan)
    assert figures(hourly, hours="08:00-20:00") == pytest.approx(
        figures(SMOOTH, hours="08:00-20:00"), rel=0.01
    )


@pytest.mark.parametrize("history", [0, 1, 21])
@pytest.mark.parametrize("spans", [[(8, 14)], [(13, 20)], [(8, 10), (16, 20)], [(12, 12.25)], [(0, 0)]])
def test_a_part_day_has_no_figure(history, spans):
    *whole, part = figures(*[seen(5, (8, 20))] * history, seen(5, *spans))
    assert np.isnan(part) and whole == pytest.approx([60] * history)


def test_a_first_day_that_began_late_is_found_out_by_the_next():
    assert np.isnan(figures(seen(5, (9, 22)), seen(5, (5, 22)))[0])


def test_a_few_minutes_each_day_never_become_a_whole_day():
    assert np.isnan(figures(*[seen(5, (12, 12.25))] * 30)).all()


def test_a_sunday_that_is_always_short_is_whole():
    week = [*[seen(5, (8, 20))] * 6, seen(5, (9, 13))]
    assert figures(*week * 3) == pytest.approx([60, 60, 60, 60, 60, 60, 20] * 3)


def test_stated_hours_leave_out_the_night_shift_and_may_pass_midnight():
    assert figures(seen(5, (0, 24)), hours="06:00-10:30") == pytest.approx([22.5])
    assert figures(seen(5, (0, 2), (18, 24)), hours="18:00-02:00") == pytest.approx([40])
    assert quarters_of("00:00-24:00").all()


def test_an_empty_shop_is_zero():
    assert figures(seen(0, (8, 20)), seen(0, (8, 12), (13, 20))).tolist() == [0, 0]


@pytest.mark.parametrize("hours", ["8-20", "08:10-20:00", "08:00-08:00", "24:00-08:00", "08:00-25:00"])
def test_odd_hours_are_refused(hours):
    with pytest.raises(InputError, match=r"^hours: "):
        quarters_of(hours)
