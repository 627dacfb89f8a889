from datetime import UTC, datetime, time

import polars as pl
import pytest

from shelfcast.periods import Period
from shelfcast.service.clock import Clock
from shelfcast_client import Rows
from tests.serving import MILK, SOUTH_MILK, eventually, one, refused
from tests.shops import Shop, day


class Watch:
    def __init__(self, offset, hour):
        self.set(offset, hour)

    def set(self, offset, hour):
        self.now = datetime.combine(day(offset), time(hour), UTC).timestamp()

    def __call__(self):
        return self.now


def zones(**timezones):
    return Rows("stores", [{"store": store, "timezone": zone} for store, zone in timezones.items()])


def test_each_store_turns_the_date_at_its_own_midnight(serve, tmp_path):
    watch = Watch(1, 12)
    client = serve(clock=Clock(now=watch)).client
    client.push(zones(north="Europe/London", south="Australia/Sydney"))
    assert list(client.status().as_of) == [str(day(1))]
    watch.set(1, 13)
    assert (one(client, MILK).as_of, one(client, SOUTH_MILK).as_of) == (str(day(1)), str(day(2)))
    dates = {order.store: (order.order_date, order.lines[0].due) for order in client.draft_orders().orders}
    assert dates == {"north": (str(day(1)), str(day(5))), "south": (str(day(2)), str(day(6)))}
    client.export_plan(tmp_path, 3)
    first_days = pl.read_csv(tmp_path / "forecast.csv").group_by("store").agg(pl.min("date"), pl.len())
    assert sorted(first_days.rows()) == [("north", str(day(1)), 9), ("south", str(day(2)), 3)]
    watch.set(1, 23)
    assert one(client, MILK).as_of == str(day(2))


@pytest.mark.slow
def test_days_on_which_the_service_saw_an_empty_shelf_are_not_low_demand(serve):
    def left_after_a_week(on_hand_meanwhile):
        watch = Watch(1, 12)
        client = serve(clock=Clock(now=watch)).client
        client.push(zones(north="UTC", south="UTC"))
        south = {"store": "south", "sku": "milk"}
        for offset in range(1, 13):  # it sells 3 each morning; in one story the shelf is then empty
            for hour in (8, 11, 14, 17):
                watch.set(offset, hour)
                stock = Rows("stock", [south | {"on_hand": 3 if hour == 8 else on_hand_meanwhile}])
                client.push(stock)
        watch.set(13, 7)
        sales = [south | {"date": day(offset), "quantity": 3 if offset else 10} for offset in range(13)]
        client.push(Rows("sales", sales), Rows("stock", [south | {"on_hand": 200}]))
        return one(client, SOUTH_MILK, 7).residual_stock[-1]

    assert left_after_a_week(on_hand_meanwhile=0) < left_after_a_week(on_hand_meanwhile=50) - 10


def test_a_store_that_turns_the_date_later_keeps_its_last_looks(serve):
    watch = Watch(0, 15)
    gateway = serve(clock=Clock(now=watch))
    gateway.client.push(zones(north="Pacific/Auckland", south="America/Los_Angeles"))
    south = {"store": "south", "sku": "milk"}
    gateway.client.push(Rows("sales", [south | {"date": day(0), "quantity": 2}]))
    for hour, on_hand in ((15, 2), (17, 0), (19, 0), (21, 0)):
        watch.set(0, hour)
        gateway.client.push(Rows("stock", [south | {"on_hand": on_hand}]))
    watch.set(1, 8)
    restarted = serve(gateway.database, clock=Clock(now=watch))
    [running], [fresh] = (each.service.answers.current().outlooks for each in (gateway, restarted))
    assert running.tables.sales["stockout"].drop_nulls().to_list() == [0.75]
    assert (running.forecasts.through(7).demand.mean == fresh.forecasts.through(7).demand.mean).all()


def test_a_problem_is_tried_again_when_the_date_turns(serve, new_database):
    watch = Watch(0, 12)
    gateway = serve(new_database(), clock=Clock(now=watch))
    milk = {"store": "north", "sku": "milk"}
    sales, stock = [milk | {"date": day(0), "quantity": 9}], [milk | {"on_hand": 5}]
    gateway.client.push(zones(north="UTC"), Rows("sales", sales), Rows("stock", stock))
    assert "nothing to forecast from" in gateway.service.problem
    watch.set(1, 0)
    assert eventually(lambda: not gateway.service.problem)


def test_weekly_rows_are_served_only_with_a_stated_period(serve, new_database):
    shop = Shop()
    shop.item([70, 0, 0, 0, 0, 0, 0] * 9, on_hand=100, store="north", sku="milk")
    gateway = serve(new_database())
    gateway.client.push(*(Rows(name, shop.rows[name]) for name in ("sales", "stock")))
    with refused("FAILED_PRECONDITION", "--period week"):
        one(gateway.client, MILK)
    weekly = serve(gateway.database, period=Period.WEEK).client
    assert 15 < one(weekly, MILK).residual_stock[0] < 45
