"""When a supplier gets its next order, and an item that a buyer turned down."""

from datetime import UTC, datetime, time

import pytest

from shelfcast.service.clock import Clock
from shelfcast.storage.drafting.rests import Rest, rest_items
from tests.desk import Desk
from tests.shops import AS_OF, Shop, day

MILK = {"store": "S1", "sku": "milk"}


class Week(Desk):
    """It sells 10 a day from 40 in stock, and Monday's order has been drafted."""

    def __init__(self, database, **terms):
        self.days = 0
        noon = datetime.combine(AS_OF, time(12), UTC).timestamp()
        super().__init__(database, Clock(now=lambda: noon + self.days * 86400), auto_draft="on")
        shop = Shop().add("stores", store="S1", timezone="UTC")
        shop.item(**MILK, on_hand=40, min_stock=5, terms=[terms])
        self.intake.load_folder(shop.tables())
        self.rates["S1", "milk"] = 10
        self.auto.tick()
        [self.order] = self.orders()

    def confirm(self, extra=0):
        [line] = self.order.lines
        row = {"quantity": line["quantity"] + extra, "due": line["due"], "order_id": self.order.order_id}
        self.push("open_orders", MILK | row)

    def morning(self, days, on_hand):
        self.days = days
        self.push("sales", MILK | {"date": day(days - 1), "quantity": 10})
        self.push("stock", MILK | {"on_hand": on_hand, "min_stock": 5})
        self.auto.tick()
        return self.ordered()


def test_the_daily_run_tops_up_nothing_before_the_next_review_but_a_caller_may(database):
    week = Week(database)
    week.confirm(extra=2)
    assert week.morning(1, on_hand=30) == {}
    assert f"the next can wait until {day(7)}" in week.auto.states()[0].report
    week.drafting.draft()
    assert week.ordered() == {("S1", "milk"): 8}
    assert week.morning(2, on_hand=20) == {("S1", "milk"): 18}


def test_the_next_review_brings_the_next_order(database):
    week = Week(database, review_days=2)
    week.confirm(extra=2)
    assert week.morning(1, on_hand=30) == {}
    assert week.morning(2, on_hand=20) == {("S1", "milk"): 18}


def test_an_item_that_will_not_last_brings_the_order_forward(database):
    week = Week(database)
    week.confirm(extra=2)
    assert week.morning(1, on_hand=30) == {}
    week.rates["S1", "milk"] = 12
    assert week.morning(2, on_hand=24) == {("S1", "milk"): 12 * 11 + 5 - 24 - 77}


@pytest.mark.parametrize(
    ("terms", "cause", "seen", "until"),
    [
        ({}, Rest.CUT, 3, 7),
        ({}, Rest.CANCELLED, 6, 8),
        ({"review_days": 30}, Rest.CUT, 1, 15),
        ({"order_weekdays": "Mon"}, Rest.CUT, 1, 7),
        ({"order_weekdays": "Mon Thu"}, Rest.CANCELLED, 1, 3),
        ({"order_weekdays": "Mon Thu"}, Rest.CANCELLED, 2, 7),
    ],
)
def test_a_late_cut_does_not_cost_an_item_its_next_order_day(database, terms, cause, seen, until):
    week = Week(database, **terms)
    week.days = seen
    with database.writing() as connection:
        rest_items(connection, week.order.order_id, ["milk"], cause, day(seen))
    assert f"not ordered again before {day(until)}" in week.answers.refresh().tables.stock["hold"].item()
