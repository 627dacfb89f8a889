import asyncio

import grpc
import polars as pl
import pytest

from shelfcast.errors import UnavailableError
from shelfcast.service.clock import Clock
from shelfcast_client import AsyncClient, Client, Rows, ShelfcastError
from shelfcast_client.v1.data_pb2 import GetStatusRequest
from shelfcast_client.v1.data_pb2_grpc import DataServiceStub
from tests.serving import MILK, TEA, one, refused
from tests.shops import AS_OF, day


def test_the_async_client_gives_what_the_plain_one_gives(gateway, tmp_path):
    async def ask():
        async with AsyncClient(f"unix:{tmp_path}/nothing") as nobody:
            with refused("UNAVAILABLE", "not serving"):
                await nobody.wait_until_serving(0.25)
        async with AsyncClient(gateway.address) as client:
            await client.wait_until_serving(5)
            await client.push(Rows("stock", [{"store": "north", "sku": "milk", "on_hand": 9}], skus=["milk"]))
            await client.export_plan(tmp_path)
            with pytest.raises(ShelfcastError, match="horizon") as refusal:
                await client.predict_stock([MILK], -1)
            assert refusal.value.request_id
            return await asyncio.gather(client.predict_stock([MILK, TEA]), client.at_risk(limit=2))

    predictions, risks = asyncio.run(ask())
    assert predictions == gateway.client.predict_stock([MILK, TEA]) and predictions.model_version == "tcn-1"
    assert risks == gateway.client.at_risk()[:2] and risks[0].on_hand == 9
    assert pl.read_csv(tmp_path / "forecast.csv").height == 4 * 28


def test_frames_go_in_and_come_out(client):
    stock = pl.DataFrame({"store": "north", "sku": ["007"], "on_hand": [300.0], "reserved": [None]})
    assert client.push(Rows("stock", stock, skus=["007"])).rows_added == 1
    frame = client.predict_stock([TEA, ("north", "unknown")], 3).to_frame()
    assert frame["period"].to_list() == [0, 1, 2, None] and frame["sku"][0] == "007"
    assert frame["residual_stock"][:3].to_list() == list(one(client, TEA, 3).residual_stock)
    assert "unknown series" in frame["error"][3]
    assert frame["date"].to_list() == [day(0), day(1), day(2), None]
    assert frame["place"].to_list() == [0, 0, 0, 1]
    client.draft_orders()
    lines = client.purchase_orders().to_frame()
    assert lines["quantity"].sum() == client.propose_orders().to_frame()["quantity"].sum() > 0
    assert "stockout_risk" in client.at_risk(1, stores=["south"], min_risk=1).to_frame().columns


def test_a_list_starts_again_when_the_data_changes_between_its_pages(gateway, client, monkeypatch):
    monkeypatch.setattr("shelfcast_client.steps.PAGE", 3)
    start, changes = client._start, [{"store": "north", "sku": "007", "on_hand": 0}]

    def start_after_a_push(method, request, timeout):
        if method == "ListAtRisk" and request.page_token and changes:
            client.push(Rows("stock", [changes.pop()], skus=["007"]))
        return start(method, request, timeout)

    monkeypatch.setattr(client, "_start", start_after_a_push)
    risks = client.at_risk()
    assert not changes and sorted(each.on_hand for each in risks) == [0, 45, 55, 65]


def test_an_outage_is_retried_but_training_is_not(gateway, monkeypatch):
    def failing(name, owner, times):
        work, tries = getattr(owner, name), []

        def attempt(*given):
            tries.append(1)
            if len(tries) <= times:
                raise UnavailableError("an outage")
            return work(*given)

        monkeypatch.setattr(owner, name, attempt)
        return tries

    pushes, trainings = failing("push", gateway.service, 2), failing("now", gateway.service.retraining, 9)
    with Client(gateway.address) as client:
        assert client.push(Rows("items", [{"sku": "milk"}], skus=["milk"])).problem == ""
        with refused("UNAVAILABLE", "an outage"):
            client.train()
    assert (len(pushes), len(trainings)) == (3, 1)


@pytest.mark.parametrize(
    ("address", "secure"),
    [
        ("127.0.0.1:1", False),
        ("[::1]:1", False),
        ("unix:x", False),
        ("localhost.example:1", True),
        ("dns:///a:1", True),
    ],
)
def test_a_token_never_leaves_the_machine_unencrypted(monkeypatch, address, secure):
    opened = []

    def refuse(kind):
        def open_channel(*_):
            opened.append(kind)
            raise ConnectionAbortedError

        monkeypatch.setattr(f"grpc.{kind}", open_channel)

    refuse("secure_channel"), refuse("insecure_channel")
    with pytest.raises(ConnectionAbortedError):
        Client(address, token="secret")
    assert opened == ["secure_channel" if secure else "insecure_channel"]


def test_every_answer_names_its_model_and_the_age_of_its_data(serve):
    now = [1e9]
    gateway = serve(clock=Clock(AS_OF, lambda: now[0]))
    client = gateway.client
    client.push(Rows("stock", [{"store": "north", "sku": "milk", "on_hand": 9}], skus=["milk"]))
    now[0] += 300
    for answer in (client.predict_stock([MILK]), client.at_risk(), client.propose_orders()):
        assert (answer.model_version, answer.data_age_seconds) == ("tcn-1", 300)
    with grpc.insecure_channel(gateway.address) as channel:
        _, call = DataServiceStub(channel).GetStatus.with_call(GetStatusRequest())
    told = dict(call.trailing_metadata())
    assert (told["shelfcast-model-version"], told["shelfcast-data-age-seconds"]) == ("tcn-1", "300")
