from datetime import UTC, datetime, time

import polars as pl

from shelfcast.service.clock import Clock
from shelfcast_client import Rows
from tests.serving import MILK, SOUTH_MILK, one
from tests.shops import day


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
