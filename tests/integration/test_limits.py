"""Bad numbers and ids in any field, deadlines, and too many calls."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import psycopg
import pytest
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo
from grpc_status import rpc_status

from shelfcast.gateway.admission import LIMITS
from shelfcast_client import Client, Rows, ShelfcastError
from shelfcast_client.v1.forecast_pb2 import PredictStockRequest, Series
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub
from tests.rpcs import RPCS, call
from tests.serving import MILK, eventually, one, refused
from tests.shops import day

ODD_IDS = ["", " ", "a\0b", "x" * 100_000]
# Enough of a request that the field under test is its only fault.
VALID = {
    "PredictStock": {"series": [{"store": "north", "sku": "milk"}]},
    "Push": {"table": "open_orders", "stores": ["north"], "validate_only": True},
    "PushMany": {"table": "open_orders", "stores": ["north"], "validate_only": True, "last": True},
    "ListCameraDays": {"store": "north"},
    **{
        name: {"store": "north", "camera": "door"} for name in ("SetCamera", "DeleteCamera", "ListKeptFrames")
    },
    "ListDraftVersions": {"store": "north", "order_id": "SC-1"},
    "ListTotals": {"by": "TOTALS_BY_STORE", "per": "TOTALS_PER_WEEK"},
}


def bad_values(field):
    if field.enum_type:
        return [999, -1]
    if field.cpp_type in (field.CPPTYPE_FLOAT, field.CPPTYPE_DOUBLE):
        return [math.nan, math.inf, -math.inf, -1e30, 1e30]
    if field.cpp_type in (field.CPPTYPE_INT32, field.CPPTYPE_INT64):
        return [-5] if field.name == "page_size" else [-5, 2**31 - 1]  # a large page is cut to the largest
    if field.type == field.TYPE_STRING and field.name != "csv":
        # Empty is an unset field, or in a push the chain-wide rows.
        return ODD_IDS if field.is_repeated and field.containing_type.name != "PushRequest" else ODD_IDS[1:]
    return []


@pytest.fixture(scope="module")
def shared(serving, new_database, trained):
    with serving(new_database(trained)) as gateway:
        gateway.client.set_camera("north", "door", kind="counting")
        yield gateway


@pytest.mark.parametrize("rpc", RPCS, ids=lambda rpc: rpc.name)
def test_a_bad_number_or_id_in_any_field_is_refused_by_name(shared, rpc):
    wrong = []
    for field in rpc.input_type.fields:
        for value in bad_values(field):
            fields = VALID.get(rpc.name, {}) | {field.name: [value] if field.is_repeated else value}
            outcome = call(shared.address, rpc, GetMessageClass(rpc.input_type)(**fields))
            if outcome.code != "INVALID_ARGUMENT" or field.name not in outcome.text:
                wrong.append((field.name, repr(value)[:12], outcome.code, outcome.text[:80]))
    assert not wrong


@pytest.mark.parametrize("sku", ODD_IDS, ids=len)
def test_a_refusal_carries_its_field_and_request_id_as_details(shared, sku):
    request = PredictStockRequest(series=[Series(store="north", sku="milk"), Series(store="north", sku=sku)])
    with grpc.insecure_channel(shared.address) as channel, pytest.raises(grpc.RpcError) as refusal:
        ForecastServiceStub(channel).PredictStock(request, metadata=[("x-request-id", "till-7.42")])
    info, bad = ErrorInfo(), BadRequest()
    assert all(
        any_.Unpack(kind)
        for any_, kind in zip(rpc_status.from_call(refusal.value).details, (info, bad), strict=True)
    )
    assert (info.reason, info.metadata["request_id"]) == ("BAD_INPUT", "till-7.42")
    assert bad.field_violations[0].field == "series[1].sku"


def test_a_deadline_cancels_the_query_and_the_push_changes_nothing(shared):
    def waiting():
        with psycopg.connect(shared.database) as watcher:
            return watcher.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

    with psycopg.connect(shared.database) as blocker, Client(shared.address, timeout=2) as hasty:
        blocker.execute("LOCK shelfcast.events IN EXCLUSIVE MODE")
        with ThreadPoolExecutor() as pool:
            push = pool.submit(hasty.push, Rows("events", [{"date": day(3), "event": "fair"}]))
            eventually(waiting)
            with refused("DEADLINE_EXCEEDED", "."):
                push.result()
        eventually(lambda: not waiting(), 30)
    assert shared.client.status().rows["events"] == 0


def test_too_many_writes_are_refused_at_once_and_predictions_go_on(shared, monkeypatch):
    inside, release = threading.Semaphore(0), threading.Event()
    push = shared.service.push
    monkeypatch.setattr(
        shared.service, "push", lambda *given: (inside.release(), release.wait(60), push(*given))[-1]
    )

    def write(client=shared.client):
        return client.push(Rows("events", [], stores=["north"], first_date=day(0)))

    with ThreadPoolExecutor(LIMITS["writes"]) as pool:
        writes = [pool.submit(write) for _ in range(LIMITS["writes"])]
        assert all(inside.acquire(timeout=60) for _ in writes)
        with pytest.raises(ShelfcastError, match="limit of 16 writes") as refusal:
            write()
        assert refusal.value.code is grpc.StatusCode.RESOURCE_EXHAUSTED
        assert one(shared.client, MILK).residual_stock
        release.set()
        assert all(each.result().problem == "" for each in writes)
    assert write().problem == ""
