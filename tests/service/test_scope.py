import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.service.intake.scope import Scope
from shelfcast.tables.validation import conform
from tests.shops import day


def frame(table, rows):
    return conform(table, pl.DataFrame(rows), source=table, timezones={})


def replaced(table, stored, pushed, **stated):
    scope, rows = Scope(**stated), frame(table, pushed)
    scope.check(table, rows)
    return scope.covers(frame(table, stored), rows).arg_true().to_list()


def sale(store, offset, sku="milk"):
    return {"store": store, "date": day(offset), "sku": sku, "quantity": 1}


def promotion(store, first, last, sku="milk"):
    return {"store": store, "sku": sku, "start": day(first), "end": day(last)}


SALES = [sale("A", 1), sale("A", 1, "tea"), sale("A", 2), sale("A", 3), sale("B", 1), sale("B", 3)]


@pytest.mark.parametrize(
    ("pushed", "stated", "positions"),
    [
        ([sale("A", 1), sale("B", 3)], {}, [0, 1, 5]),
        ([sale("A", 1), sale("A", 3)], {}, [0, 1, 3]),
        ([sale("A", 1)], {"skus": ("milk",)}, [0]),
        ([sale("A", 1)], {"stores": ("A", "B")}, [0, 1, 4]),
        ([sale("A", 2)], {"first_date": day(2)}, [2, 3]),
        ([], {"stores": ("B",), "first_date": day(1), "last_date": day(2)}, [4]),
        ([], {"whole_table": True}, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_a_push_replaces_the_stores_and_dates_that_it_states(pushed, stated, positions):
    assert replaced("sales", SALES, pushed, **stated) == positions


def test_a_postponed_order_replaces_itself_since_open_orders_go_by_store():
    orders = [{"store": store, "sku": "milk", "quantity": 5, "due": day(1)} for store in "AB"]
    assert replaced("open_orders", orders, [orders[0] | {"due": day(9)}]) == [0]


def test_a_table_with_neither_stores_nor_dates_is_replaced_whole():
    items = [{"sku": "milk"}, {"sku": "tea"}]
    assert replaced("items", items, [{"sku": "rice"}]) == [0, 1]
    assert replaced("items", items, [], whole_table=True) == [0, 1]


def test_chain_wide_rows_are_a_store_of_their_own():
    stored = [promotion(None, 1, 2), promotion("A", 1, 2)]
    assert replaced("promotions", stored, [promotion(None, 1, 5)]) == [0]
    assert replaced("promotions", stored, [promotion("A", 1, 5)]) == [1]
    assert replaced("promotions", stored, [], stores=("",), first_date=day(0)) == [0]


def test_a_promotion_whose_start_is_corrected_is_not_doubled_and_the_others_stay():
    stored = [promotion("A", -30, -20), promotion("A", 1, 7), promotion("A", 1, 7, "tea")]
    assert replaced("promotions", stored, [promotion("A", 3, 9)]) == [1]


@pytest.mark.parametrize(
    ("table", "pushed", "stated", "cause"),
    [
        ("sales", [sale("A", 1), sale("B", 1)], {"stores": ("A",)}, "row 2.*store 'B' is outside"),
        ("sales", [sale("A", 5)], {"last_date": day(4)}, "row 1.*date .* is outside"),
        ("sales", [], {}, "to clear rows, state stores and first_date"),
        ("sales", [], {"stores": ("A",)}, "to clear rows, state first_date"),
        ("sales", [], {"first_date": day(2), "last_date": day(1)}, "before first_date"),
        ("sales", [], {"stores": ("A",), "whole_table": True}, "cannot go with"),
        ("items", [], {"stores": ("A",)}, "no column store"),
        ("stock", [], {"stores": ("A",), "first_date": day(1)}, "no column date"),
    ],
)
def test_a_push_whose_meaning_is_in_doubt_is_refused(table, pushed, stated, cause):
    with pytest.raises(InputError, match=cause):
        replaced(table, [], pushed, **stated)
