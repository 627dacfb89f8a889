from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

import grpc
import numpy as np
import pytest

from shelfcast.service.clock import Clock
from shelfcast.vision.images import encode
from shelfcast_client import Rows
from shelfcast_client.v1 import signals_pb2 as pb
from shelfcast_client.v1.signals_pb2_grpc import SignalsServiceStub
from tests.filming import aisle, at, shot
from tests.serving import MILK, SOUTH_MILK, chain, eventually, one

pytestmark = pytest.mark.usefixtures("discs")

SHORT_DAY = "10:00-11:00"  # two frames cover it


def stream(gateway, frames, store="north", camera="door"):
    requests = (
        pb.StreamFramesRequest(
            frame=pb.Frame(store=store, camera=camera, taken_at=moment.astimezone(UTC), image=image)
        )
        for moment, image in frames
    )
    with grpc.insecure_channel(gateway.address) as channel:
        return list(SignalsServiceStub(channel).StreamFrames(requests))


def footfall(client, store="north"):
    return [each.footfall if each.HasField("footfall") else None for each in client.camera_days(store)]


def store_days(gateway):
    return gateway.service.answers.current().outlooks[0].tables.store_days.sort("date")


def test_frames_go_through_triton_into_store_days_and_change_the_forecast(gateway, client):
    client.set_camera("north", "door", hours=SHORT_DAY)
    before, elsewhere = one(client, MILK), one(client, SOUTH_MILK)

    def stock_left(people_lately):
        stream(
            gateway,
            [(at(offset, 10.3), shot(people_lately if offset >= -7 else 6)) for offset in range(-21, 0)],
        )
        assert store_days(gateway)["footfall"].to_list() == pytest.approx(
            [6] * 14 + [people_lately] * 7, rel=0.25
        )
        return one(client, MILK).residual_stock[3]

    assert stock_left(12) < before.residual_stock[3] < stock_left(3)
    assert one(client, SOUTH_MILK).residual_stock == pytest.approx(elsewhere.residual_stock)


def test_frame_rate_repeats_order_and_an_hours_outage_do_not_change_footfall(gateway, client):
    def day_of(minutes):
        return [(at(-1, 10 + minute / 60), shot(4 if minute < 120 else 8)) for minute in minutes]

    steady = day_of(range(0, 180, 15))
    ways = {
        "steady": steady,
        "faster when busy": day_of([*range(0, 120, 15), *range(120, 180, 3)]),
        "repeated and backwards": [*steady, *steady[:4], (steady[9][0] + timedelta(seconds=5), steady[9][1])][
            ::-1
        ],
        "outage": steady[:2] + steady[6:],
    }
    for name, frames in ways.items():
        client.set_camera("north", name, department=name, hours="10:00-13:00")
        stream(gateway, frames, camera=name)
    [yesterday] = client.camera_days("north")
    usual = yesterday.departments["steady"]
    assert usual == pytest.approx(2 * 4 + 8, rel=0.25)
    assert dict(yesterday.departments) == pytest.approx(dict.fromkeys(ways, usual), rel=0.02)
    assert yesterday.footfall == pytest.approx(sum(yesterday.departments.values()), abs=0.03)


def test_a_frozen_or_dark_camera_is_missing_and_an_empty_shop_is_zero(gateway, client):
    client.set_camera("north", "door", hours="10:00-13:00")
    hours, stuck = np.arange(10, 13, 0.5), shot(5)
    images = {-3: lambda: stuck, -2: lambda: encode(aisle(5) // 20), -1: lambda: shot(0)}
    answers = stream(
        gateway, [(at(offset, hour), image()) for offset, image in images.items() for hour in hours]
    )
    live, dark, frozen = pb.FRAME_STATE_LIVE, pb.FRAME_STATE_DARK, pb.FRAME_STATE_FROZEN
    assert [each.reading.state for each in answers] == [live, *[frozen] * 5, *[dark] * 6, *[live] * 6]
    assert [each.reading.HasField("count") for each in answers[1:12]] == [False] * 11
    assert footfall(client) == [None, None, pytest.approx(0, abs=0.5)]


def test_a_frozen_picture_that_is_encoded_afresh_is_missing_too(gateway, client):
    client.set_camera("north", "door", hours="10:00-13:00")
    stuck, rng = aisle(5), np.random.default_rng(0)
    noisy = (encode(stuck + rng.integers(0, 2, stuck.shape, np.uint8)) for _ in range(6))
    answers = stream(gateway, [(at(-1, 10 + step / 2), image) for step, image in enumerate(noisy)])
    assert [each.reading.state for each in answers] == [pb.FRAME_STATE_LIVE, *[pb.FRAME_STATE_FROZEN] * 5]
    assert footfall(client) == [None]


def test_todays_frames_wait_for_the_stores_midnight_and_cost_no_forecast(serve):
    tokyo = ZoneInfo("Asia/Tokyo")
    now = [at(0, 23.9, tokyo)]
    gateway = serve(clock=Clock(None, lambda: now[0].timestamp()))
    gateway.client.push(
        Rows("stores", [{"store": store, "timezone": tokyo.key} for store in ("north", "south")])
    )
    gateway.client.set_camera("north", "door", hours=SHORT_DAY)
    snapshot = gateway.service.answers.current()
    stream(gateway, [(at(0, 10.3, tokyo), shot(5))])
    assert footfall(gateway.client) == [] and gateway.service.answers.current() is snapshot
    assert gateway.service.cameras.registry.gaps() == {("north", "door"): pytest.approx(13.6 * 3600)}
    now[0] += timedelta(minutes=10)
    gateway.service.cameras.upkeep()
    assert eventually(lambda: store_days(gateway)["footfall"].to_list()) == [pytest.approx(5, rel=0.25)]


def test_no_push_load_or_restart_wipes_the_cameras_figures(serve, gateway, client):
    client.set_camera("north", "door", hours=SHORT_DAY)
    stream(gateway, [(at(-1, 10.3), shot(5))])
    [counted] = footfall(client)
    own = {"store": "north", "date": at(-1, 0).date()}
    client.push(Rows("store_days", [own | {"temperature": 9}], whole_table=True))
    assert store_days(gateway).select("footfall", "temperature").rows() == [(counted, 9)]
    shop = chain()
    shop.add("store_days", **own, temperature=11)
    restarted = serve(gateway.database, tables=shop.tables())
    assert store_days(restarted).select("footfall", "temperature").rows() == [(counted, 11)]
    assert client.delete_camera("north", "door") and not client.delete_camera("north", "door")
    assert store_days(gateway).select("footfall", "temperature").rows() == [(None, 11)]


@pytest.mark.slow
def test_a_late_frame_for_a_day_whose_readings_are_erased_loses_nothing(serve):
    now = [at(0, 8)]
    gateway = serve(clock=Clock(now[0].date(), lambda: now[0].timestamp()))
    gateway.client.set_camera("north", "door", hours="10:00-13:00")
    stream(gateway, [(at(-1, hour), shot(5)) for hour in (10.3, 11.3, 12.3)])
    before = footfall(gateway.client)
    now[0] += timedelta(days=8)
    gateway.service.cameras.upkeep()
    with gateway.service.database.reading() as connection:
        assert not connection.exec_driver_sql("SELECT FROM shelfcast.camera_readings").all()
    stream(gateway, [(at(-1, 11.8), shot(5))])
    assert footfall(gateway.client) == pytest.approx(before, rel=0.02)


def test_a_bad_frame_in_a_stream_fails_alone(gateway, client):
    client.set_camera("north", "door")
    frames = [(at(-1, 10), shot(2)), (at(-1, 11), b"no image"), (at(9, 0), shot(2)), (at(-1, 12), shot(3))]
    answers = stream(gateway, frames)
    assert [each.error.partition(":")[0] for each in answers] == ["", "image", "taken_at", ""]
    assert answers[-1].reading.count == pytest.approx(3, rel=0.25)
