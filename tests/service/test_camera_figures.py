import polars as pl
import pytest

from shelfcast.service.cameras.store_days import filled
from shelfcast.storage.cameras.days import STORE_DAYS
from tests.shops import Shop, day


def store_days(own, seen):
    shop = Shop()
    shop.item()
    for offset, cells in own.items():
        shop.add("store_days", store="S1", date=day(offset), **cells)
    rows = [("S1", day(offset), *figures) for offset, figures in seen.items()]
    return filled(shop.tables().store_days, pl.DataFrame(rows, STORE_DAYS, orient="row")).sort("date")


def test_the_cameras_fill_only_what_the_users_rows_leave_empty():
    rows = store_days(
        {-2: {"temperature": 9, "good_weather": 1, "closed": False}}, {-2: (50, 0), -1: (60, 0)}
    )
    columns = rows.select("closed", "temperature", "footfall", "good_weather")
    assert columns.rows() == [(False, 9, 50, 1), (None, None, 60, 0)]


@pytest.mark.parametrize("overlap", [{-7: (50, None)}, {}])
def test_cameras_that_follow_a_door_counter_are_put_on_its_scale(overlap):
    rows = store_days({-8: {"footfall": 600}, -7: {"footfall": 500}}, overlap | {-1: (60, None)})
    assert rows["footfall"].to_list() == pytest.approx([600, 500, 600])


def test_the_few_people_of_a_closed_day_are_none():
    assert store_days({}, {-3: (90, None), -2: (2, None), -1: (80, None)})["footfall"].to_list() == [
        90,
        0,
        80,
    ]
