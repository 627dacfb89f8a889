from datetime import date

import pytest

from shelfcast.planning.plan import lookahead
from tests.planning.known import alone
from tests.shops import day


def delivery(outcome):
    return (outcome.order["due"], outcome.ordered) if outcome.ordered else None


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({"lead_time_days": 0}, (day(0), 70)),
        ({"lead_time_days": 120}, (day(120), 70)),
        ({"lead_time_days": 730, "review_days": 366}, (day(730), 3660)),
        ({"review_days": 1}, (day(4), 10)),
        ({"review_days": 30}, (day(4), 300)),
        ({"order_weekdays": "Mon Thu", "review_days": 30}, (day(4), 30)),
        ({"order_weekdays": "Mon"}, (day(4), 70)),
        ({"order_weekdays": "Tue Fri"}, None),
    ],
)
def test_an_order_lasts_until_the_next_ones_delivery(terms, expected):
    assert delivery(alone(on_hand=0, terms=[terms])) == expected


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        (-9, -1, (day(4), 70)),
        (-9, 0, None),
        (1, 3, (day(4), 70)),
        (4, 5, (day(6), 50)),
        (7, 7, (day(4), 80)),
        (6, 20, (day(4), 210)),
        (11, 12, (day(4), 90)),
        (6, 5000, (day(4), 70)),
        (1, 5000, None),
    ],
)
def test_a_closed_supplier_takes_no_orders_and_delivers_none(shop, start, end, expected):
    item = shop.item(on_hand=0)
    shop.add("supplier_closures", supplier="V1", start=day(start), end=day(end))
    shop.add("supplier_closures", supplier="V2", start=day(0), end=day(30))
    assert delivery(shop.outcome(item)) == expected


def test_goods_arrive_on_the_next_day_that_both_sides_are_open(shop):
    item = shop.item(on_hand=0)
    shop.add("supplier_closures", supplier="V1", start=day(5), end=day(5))
    for offset in (0, 4, 6):
        shop.add("store_days", store="S1", date=day(offset), closed=True)
    assert shop.outcome(item).order["due"] == day(7)


def test_an_order_is_placed_even_if_tomorrows_would_arrive_with_it(shop):
    item = shop.item(on_hand=0, terms=[{"review_days": 1}])
    shop.add("store_days", store="S1", date=day(4), closed=True)
    assert delivery(shop.outcome(item)) == (day(5), 10)


def test_a_supplier_that_is_gone_does_not_lengthen_the_forecast(shop):
    shop.item()
    shop.add("supplier_closures", supplier="V1", start=day(-5), end=date(2099, 1, 1))
    assert lookahead(shop.tables(), shop.calendar, 7) == 28


@pytest.mark.parametrize(
    ("start", "end", "ordered"), [(0, 0, 0), (4, 4, 0), (-9, 90, 0), (-9, -1, 70), (1, 3, 70), (5, 90, 70)]
)
def test_a_block_stops_orders_placed_or_due_on_its_days(shop, start, end, ordered):
    here, there = shop.item(sku="tea"), shop.item(sku="tea", store="S2")
    shop.add("overrides", **here, start=day(start), end=day(end), blocked=True)
    assert shop.ordered(here, there) == [ordered, 70]


def test_a_block_without_a_store_holds_everywhere(shop):
    here, there = shop.item(sku="tea"), shop.item(sku="tea", store="S2")
    shop.add("overrides", sku="tea", start=day(0), end=day(9), blocked=True)
    assert shop.ordered(here, there) == [0, 0]


def test_an_item_that_is_not_active_is_never_ordered():
    assert alone(on_hand=0, min_stock=5, active=False).ordered == 0
