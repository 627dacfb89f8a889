from datetime import datetime, time

import pytest

from shelfcast.periods import Period
from tests.planning.known import KnownShop, alone
from tests.shops import day


@pytest.mark.parametrize(
    ("item", "kinds"),
    [
        ({}, set()),
        ({"on_hand": 0}, set()),
        ({"on_hand": -3}, {"negative_stock"}),
        ({"reserved": 90}, set()),
        ({"terms": []}, {"no_supplier"}),
        ({"terms": [], "active": False}, set()),
        ({"terms": [{"store": "S2"}]}, {"no_supplier"}),
        ({"has_sold": False, "on_hand": 5000}, {"new_item"}),
        ({"silence": 6}, {"phantom_stock"}),
        ({"silence": 6, "on_hand": 0}, set()),
        ({"rate": 0, "silence": 63, "on_hand": 0}, {"stopped_selling"}),
        ({"rate": 0, "silence": 71, "on_hand": 0}, set()),
        ({"rate": 0, "silence": 63, "on_hand": 0, "active": False}, set()),
        ({"rate": 0, "silence": 63, "on_hand": 0, "min_stock": 5}, set()),
        ({"rate": 0, "silence": 63, "on_hand": 0, "terms": []}, {"no_supplier"}),
        ({"on_hand": 500}, set()),
        ({"on_hand": 2000}, {"overstock"}),
        ({"on_hand": 2000, "min_stock": 1500}, set()),
        ({"on_hand": 2000, "terms": [{"lead_time_days": 180}]}, set()),
        ({"on_hand": 2000, "terms": [{"moq": 2000}]}, set()),
        ({"on_hand": 100, "shelf_life_days": 8}, {"shelf_life"}),
        ({"on_hand": 80, "shelf_life_days": 8}, set()),
    ],
)
def test_an_item_raises_only_the_alerts_that_apply(item, kinds):
    assert alone(**item).alerts.keys() == kinds


def test_a_slow_movers_last_few_units_are_no_overstock():
    assert not alone(0.02, poisson=True, on_hand=3).alerts
    assert "overstock" in alone(0.02, poisson=True, on_hand=30).alerts


def test_silence_during_a_recall_is_no_phantom_stock(shop):
    item = shop.item(silence=6)
    shop.add("overrides", **item, start=day(-6), end=day(9), blocked=True)
    assert not shop.outcome(item).alerts


def test_overdue_orders_share_one_alert_that_names_them(shop):
    item = shop.item()
    for order_id, quantity, due in (("PO1", 20, -30), ("PO2", 5, -1), ("PO3", 9, 0)):
        shop.add("open_orders", **item, order_id=order_id, quantity=quantity, due=day(due))
    assert (
        shop.outcome(item)
        .alerts["overdue"]
        .startswith(
            f"25 on order (PO1, PO2) is overdue since {day(-30)}, and 20 of it is more than 7 days late"
        )
    )


@pytest.mark.parametrize(
    ("orders", "raised"),
    [
        ([(4, "confirmed")], False),
        ([(5, "confirmed")], True),
        ([(5, "draft")], False),
        ([(3, "confirmed"), (9, "confirmed")], False),
        ([(3, "confirmed"), (10, "confirmed")], True),
        ([(200, "confirmed")], True),
    ],
)
def test_expedite_means_running_out_before_an_order_on_its_way(shop, orders, raised):
    item = shop.item()
    for due, status in orders:
        shop.add("open_orders", **item, quantity=50, due=day(due), status=status)
    assert ("expedite" in shop.outcome(item, horizon=1).alerts) == raised


@pytest.mark.parametrize(
    ("period", "last_sale", "closed", "stale"),
    [
        (Period.DAY, -3, [], False),
        (Period.DAY, -4, [], True),
        (Period.DAY, -5, [-2, -1], False),
        (Period.DAY, -5, [-6, -1, 0], True),
        (Period.WEEK, -21, [], False),
        (Period.WEEK, -28, [], True),
    ],
)
def test_a_store_is_stale_after_three_open_periods_without_sales(period, last_sale, closed, stale):
    shop = KnownShop(period)
    item = shop.item(sales=[1] + [0] * (-last_sale - 1))
    shop.add("sales", **item, date=day(0), quantity=1.0)  # not yet known on the as-of date
    for offset in closed:
        shop.add("store_days", store="S1", date=day(offset), closed=True)
    assert shop.store_alerts("S1") == ["stale_data"] * stale


def test_a_stopped_feed_is_one_alert_and_not_one_per_item(shop):
    for _ in range(3):
        shop.item(sales=[10] + [0] * 9, silence=9)
    assert shop.plan().alerts["kind"].to_list() == ["stale_data"]


def test_a_warehouse_and_a_store_yet_to_open_are_not_stale(shop):
    shop.item(terms=[{"supplier": "depot"}])
    shop.item(store="depot", sales=[1] + [0] * 30, has_sold=False)
    shop.item(store="new", sales=[], has_sold=False)
    assert shop.plan().alerts.select("store", "kind").rows() == [
        ("depot", "warehouse_demand"),
        ("new", "new_item"),
    ]


@pytest.mark.parametrize(
    ("min_stock", "has_sold", "ordered"), [(0, False, 0), (55, False, 15), (0, True, 70)]
)
def test_what_no_store_orders_from_a_warehouse_is_bought_for_its_own_sales(
    shop, min_stock, has_sold, ordered
):
    shop.item(terms=[{"supplier": "depot"}])
    item = shop.item(store="depot", has_sold=has_sold, min_stock=min_stock)
    assert shop.ordered(item) == [ordered]


def test_a_series_on_hold_is_not_ordered_and_says_why(shop):
    item = shop.outcome(shop.item(hold="The ERP's own rule reorders it."))
    assert item.ordered == 0 and item.alerts == {"on_hold": "The ERP's own rule reorders it."}


@pytest.mark.parametrize(
    ("counted", "sales", "old"), [(-14, [10] * 20, True), (-1, [10] * 20, False), (-2, [10, 0], False)]
)
def test_a_count_with_sales_on_later_days_is_old_but_buys_nothing(shop, counted, sales, old):
    item = shop.item(on_hand=150, sales=sales, counted_at=datetime.combine(day(counted), time(20)))
    assert shop.store_alerts("S1") == ["old_count"] * old
    assert shop.ordered(item) == [0]


@pytest.mark.parametrize(
    ("sale", "item", "raised"),
    [
        ({}, {}, True),
        ({"date": day(-28)}, {"sku": "gone"}, True),
        ({"date": day(-29)}, {}, False),
        ({"date": day(0)}, {}, False),
        ({"quantity": -1.0}, {}, False),
        ({"store": "elsewhere"}, {}, False),
        ({}, {"sku": "gone", "active": False}, False),
        ({}, {"sku": "not stocked", "replaces": "gone"}, True),
        ({}, {"sku": "between", "replaces": "gone"}, False),
    ],
)
def test_an_item_that_sold_lately_is_missed_in_stock(shop, sale, item, raised):
    shop.item(replaces="between")
    shop.add("sales", **{"store": "S1", "sku": "gone", "date": day(-1), "quantity": 9.0} | sale)
    if item:
        shop.add("items", **item)
    assert shop.plan().alerts.select("sku", "kind").rows() == [("gone", "no_stock_row")] * raised


def test_a_store_that_lists_part_of_its_range_gets_one_alert(shop):
    for store, count in (("S1", 21), ("S2", 20)):
        shop.item(store=store)
        for number in range(count):
            shop.add("sales", store=store, sku=f"x{number}", date=day(-1), quantity=number + 1.0)
    alerts = shop.plan().alerts.filter(kind="no_stock_row")
    [(sku, message)] = alerts.filter(store="S1").select("sku", "message").rows()
    assert sku is None and message.startswith("21 items") and "are x20, x19," in message
    assert alerts.filter(store="S2")["sku"].n_unique() == 20
