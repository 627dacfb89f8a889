from datetime import date, datetime, time

import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.service.clock import Clock
from shelfcast.service.intake.intake import Intake, Push
from shelfcast.service.intake.scope import Scope
from shelfcast.storage.rows import RowStore
from shelfcast.storage.shelves import empty_days
from tests.shops import day


def look(database, offset, hour, counted_at=None, **on_hand):
    clock = Clock(now=datetime.combine(day(offset), time(hour)).timestamp)
    rows = [{"store": "A", "sku": sku, "on_hand": n, "counted_at": counted_at} for sku, n in on_hand.items()]
    Intake(database, RowStore(), clock).push({"stock": Push(pl.DataFrame(rows), Scope())})


def history(database, offset):
    with database.reading() as connection:
        return empty_days(connection, day(offset)).drop("store").rows()


def test_a_stock_out_is_the_share_of_the_hours_seen_and_unseen_days_are_unknown(database):
    for hour, milk in ((8, 5), (11, 2), (14, 0), (17, 0)):
        look(database, 0, hour, milk=milk, tea=9)
    look(database, 2, 9, milk=0, tea=-1)
    assert history(database, 9) == [(day(0), "milk", 0.5), (day(2), "milk", 1), (day(2), "tea", 1)]


def test_todays_looks_are_not_history_yet(database):
    look(database, 0, 9, counted_at=datetime.combine(day(-5), time(9)), milk=0)
    assert history(database, 0) == []


def test_a_corrected_figure_leaves_no_stock_out(database):
    look(database, 0, 9, milk=0)
    look(database, 0, 9, milk=12)
    assert history(database, 1) == []


def test_a_shelf_that_is_filled_before_opening_was_not_empty(database):
    for hour, milk in ((1, 0), (3, 0), (5, 40), (12, 20)):
        look(database, 0, hour, milk=milk)
    assert history(database, 1) == []


def test_unseen_days_between_two_empty_ones_are_marked_as_unknown(database):
    for offset, milk in ((0, 0), (2, 0), (3, 9), (5, 0)):
        look(database, offset, 9, milk=milk)
    shares = {date: share for date, _, share in history(database, 9)}
    assert shares == {day(0): 1, day(1): None, day(2): 1, day(5): 1}


def test_a_push_cannot_close_a_circle_with_the_stored_items(database):
    def push(sku, replaces, **options):
        rows = pl.DataFrame([{"sku": sku, "replaces": replaces}])
        Intake(database, RowStore(), Clock()).push({"items": Push(rows, Scope(skus=(sku,)))}, **options)

    push("B", "A")
    for validate_only in (True, False):
        with pytest.raises(InputError, match="'A', 'B' would replace each other"):
            push("A", "B", validate_only=validate_only)


def test_a_push_cannot_add_a_lane_to_an_unknown_store(database):
    look(database, 0, 9, milk=1)
    lanes = pl.DataFrame([{"from_store": "A", "to_store": "Z", "days": 1, "unit_cost": 0}])
    with pytest.raises(InputError, match="'Z' is in neither stock nor stores"):
        Intake(database, RowStore(), Clock()).push({"lanes": Push(lanes, Scope())})


def test_a_store_s_token_is_not_told_of_other_stores_items_in_a_warning(database):
    intake, sale = Intake(database, RowStore(), Clock()), {"date": "2025-01-01", "store": "A", "quantity": 1}
    stock = pl.DataFrame({"store": ["A", "B"], "sku": ["milk", "Secret"], "on_hand": 1})
    intake.push({"stock": Push(stock, Scope())})
    for allowed, told in ((None, True), (frozenset("A"), False)):
        push = Push(pl.DataFrame([sale | {"sku": "secret"}]), Scope(allowed=allowed))
        [warning] = intake.push({"sales": push}).warnings
        assert ("Secret" in warning) is told


def test_a_push_warns_of_a_sale_in_the_future_and_of_one_that_runs_ahead_of_its_store_s_other_items(database):
    intake = Intake(database, RowStore(), Clock(date(2025, 1, 9)))

    def warnings(sku, day):
        sale = pl.DataFrame({"date": day, "store": "A", "sku": sku, "quantity": 1})
        return " ".join(intake.push({"sales": Push(sale, Scope(skus=(sku,)))}).warnings)

    intake.push({"stock": Push(pl.DataFrame({"store": "A", "sku": ["milk", "tea"], "on_hand": 1}), Scope())})
    assert "only the pushed skus have rows up to 2025-01-08 in store 'A'" in warnings("milk", "2025-01-08")
    assert warnings("tea", "2025-01-08") == warnings("milk", "2025-01-07") == ""
    assert warnings("tea", "2052-01-08").endswith("such as 2052-01-08, and are not used until then")
