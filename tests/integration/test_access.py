"""Tokens and TLS, through every RPC that the protos have."""

import json
import logging
import threading
from contextlib import closing
from queue import SimpleQueue

import grpc
import pytest
import trustme
from google.protobuf.message_factory import GetMessageClass

from shelfcast.cli.logs import JsonLines
from shelfcast.errors import InputError
from shelfcast.gateway.access import SCOPE_OF
from shelfcast.service.drafting.daily import NOT_SENT
from shelfcast.storage.database import Database
from shelfcast.storage.drafting.switches import note_stores
from shelfcast.storage.tokens import SCOPES, create_token, digest_of, revoke_token, tokens
from shelfcast_client import Client, Rows, ShelfcastError
from shelfcast_client.v1.signals_pb2 import Frame, StreamFramesRequest
from shelfcast_client.v1.signals_pb2_grpc import SignalsServiceStub
from tests.rpcs import RPCS, call, with_store
from tests.serving import MILK, SOUTH_MILK, eventually, one, refused
from tests.shops import day

CHAIN_WIDE = ("read", "push", "camera", "draft")
FROM_SOUTH = {"store": "north", "sku": "milk", "quantity": 45, "due": day(1), "from_store": "south"}


def issue(database, name, scopes, stores=()):
    with closing(Database(database)) as opened, opened.writing() as connection:
        return create_token(connection, name, scopes, stores)


@pytest.fixture(scope="module")
def guarded(serving, new_database, trained):
    database = new_database(trained)
    keys = {scope: issue(database, scope, [scope]) for scope in SCOPES}
    keys["north"] = issue(database, "north", CHAIN_WIDE, ["north", "not yet open"])
    with serving(database) as gateway:
        gateway.keys = keys
        with Client(gateway.address, token=keys["admin"]) as admin:
            assert {order.store for order in admin.draft_orders().orders} == {"north", "south"}
        yield gateway


@pytest.fixture
def north(guarded):
    with Client(guarded.address, token=guarded.keys["north"], retries=0) as client:
        yield client


def empty(rpc):
    return GetMessageClass(rpc.input_type)()


@pytest.mark.parametrize("rpc", RPCS, ids=lambda rpc: rpc.name)
def test_every_call_needs_a_token_with_its_scope(guarded, rpc):
    for key in (None, "shelfcast_made_up"):
        assert call(guarded.address, rpc, empty(rpc), key).code == "UNAUTHENTICATED"
    enough = {"camera", "push"} if SCOPE_OF.get(rpc.name) == "camera" else {SCOPE_OF.get(rpc.name)}
    for scope in set(CHAIN_WIDE) - enough:
        assert call(guarded.address, rpc, empty(rpc), guarded.keys[scope]).code == "PERMISSION_DENIED"


def test_scopes_are_given_only_to_calls_that_exist():
    assert set(SCOPE_OF) <= {rpc.name for rpc in RPCS}


@pytest.mark.parametrize("rpc", RPCS, ids=lambda rpc: rpc.name)
def test_a_token_for_one_store_learns_nothing_of_another(guarded, rpc):
    def ask(store):
        request = with_store(empty(rpc), store)
        if "Push" in rpc.name:
            request.table, request.last = "open_orders", True
        return call(guarded.address, rpc, request, guarded.keys["north"])

    about_south, about_nowhere = ask("south"), ask("nowhere")
    assert (about_south.code, about_south.text) == (about_nowhere.code, about_nowhere.text)
    assert about_south.code == ("OK" if rpc.name == "GetStatus" else "PERMISSION_DENIED")
    assert "south" not in about_south.text
    assert "south" not in call(guarded.address, rpc, empty(rpc), guarded.keys["north"]).text


def test_all_stores_means_the_tokens_own(north):
    assert one(north, MILK).residual_stock
    assert {each.store for each in north.at_risk()} == {"north"}
    assert {order.store for order in north.draft_orders().orders} == {"north"}
    assert north.totals("chain")[0].demand == north.totals("store")[0].demand
    assert not north.status().rows
    with refused("PERMISSION_DENIED", "not for"):
        north.predict_stock([MILK, SOUTH_MILK])


@pytest.mark.parametrize(
    "rows",
    [
        Rows("stock", [{"store": "south", "sku": "milk", "on_hand": 0}]),
        Rows("stock", [{"store": " south ", "sku": "milk", "on_hand": 0}]),
        Rows("stock", [{"store": "north", "sku": "milk", "on_hand": 0}], whole_table=True),
        Rows("events", [{"date": day(3), "event": "for every store"}]),
        Rows("items", [{"sku": "milk", "active": False}]),
        Rows("lanes", [{"from_store": "south", "to_store": "north", "days": 1, "unit_cost": 0}]),
        Rows("suppliers", [{"store": "north", "sku": "milk", "supplier": "south", "lead_time_days": 1}]),
        Rows("open_orders", [FROM_SOUTH]),
    ],
)
def test_a_stores_token_pushes_only_that_stores_rows(north, rows):
    with refused("PERMISSION_DENIED", "token"):
        north.push(rows)
    own = Rows("events", [{"date": day(3), "store": "north", "event": "fair"}])
    assert north.push(own, validate_only=True).rows_added == 1


def test_a_stores_token_may_state_a_transfer_along_a_lane(gateway):
    gateway.client.push(
        Rows("lanes", [{"from_store": "south", "to_store": "north", "days": 1, "unit_cost": 0}])
    )
    key = issue(gateway.database, "north", ["push"], ["north"])
    gateway.service.tokens.reload()
    with Client(gateway.address, token=key) as north:
        bought = FROM_SOUTH | {"from_store": None}
        assert north.push(Rows("open_orders", [FROM_SOUTH, bought])).rows_added == 2


def test_only_the_chain_is_told_why_drafts_could_not_be_sent(guarded, north):
    with guarded.service.database.writing() as connection:
        note_stores(connection, ["north"], report=f"{NOT_SENT}: row 7 of south is bad")
    [told] = north.drafting()
    assert told.report.startswith(NOT_SENT) and "south" not in told.report
    with Client(guarded.address, token=guarded.keys["read"]) as chain:
        assert "south" in chain.drafting("north")[0].report


def test_a_revoked_token_ends_its_open_stream(guarded):
    key, frames = issue(guarded.database, "box", ["camera"]), SimpleQueue()
    frame = StreamFramesRequest(frame=Frame(store="north", camera="door"))
    eventually(lambda: digest_of(key) in guarded.service.tokens.grants)
    with grpc.insecure_channel(guarded.address) as channel:
        metadata = [("authorization", f"Bearer {key}")]
        replies = SignalsServiceStub(channel).StreamFrames(iter(frames.get, None), metadata=metadata)
        try:
            frames.put(frame)
            next(replies)
            with guarded.service.database.writing() as connection:
                revoke_token(connection, "box")
            eventually(lambda: digest_of(key) not in guarded.service.tokens.grants)
            frames.put(frame)
            with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED"):
                next(replies)
        finally:
            frames.put(None)


def test_the_first_token_closes_the_service_and_revoking_the_last_keeps_it_closed(gateway, caplog):
    def answers(client):
        try:
            return bool(one(client, MILK))
        except ShelfcastError as error:
            assert error.code is grpc.StatusCode.UNAUTHENTICATED
            return False

    caplog.set_level(logging.INFO, "shelfcast")
    caplog.handler.setFormatter(JsonLines())
    secret = issue(gateway.database, "till", ["read"])
    eventually(lambda: not answers(gateway.client))
    gateway.client.wait_until_serving(5)
    with Client(gateway.address, token=secret) as till:
        assert answers(till)
        with pytest.raises(ShelfcastError) as refusal:
            till.draft_orders()
        with gateway.service.database.writing() as connection:
            assert secret not in repr(connection.execute(tokens.select()).all())
            revoke_token(connection, "till")
        eventually(lambda: not answers(till))
    assert not answers(gateway.client) and secret not in caplog.text
    [line] = [json.loads(line) for line in caplog.text.splitlines() if refusal.value.request_id in line]
    assert (line["method"], line["code"], line["token"]) == ("DraftOrders", "PERMISSION_DENIED", "till")


@pytest.fixture
def certificates(tmp_path):
    authority = trustme.CA()
    server, client = authority.issue_cert("127.0.0.1"), authority.issue_cert("till.example")
    files = {
        "tls_cert": server.cert_chain_pems[0],
        "tls_key": server.private_key_pem,
        "client_ca": authority.cert_pem,
    }
    for name, pem in files.items():
        pem.write_to_path(tmp_path / name)
    return {name: tmp_path / name for name in files}, authority, client


def test_mutual_tls_admits_only_certificates_of_its_authority(serve, certificates):
    places, authority, known = certificates
    address = serve(places=places).address

    def connect(certificate):
        pems = certificate and (certificate.cert_chain_pems[0].bytes(), certificate.private_key_pem.bytes())
        own = dict(zip(("certificate", "private_key"), pems, strict=True)) if pems else {}
        return Client(address, root_certificates=authority.cert_pem.bytes(), retries=0, **own)

    with connect(known) as client:
        assert one(client, MILK).residual_stock
    for stranger in (
        Client(address, retries=0),
        connect(None),
        connect(trustme.CA().issue_cert("x.example")),
    ):
        with stranger, refused("UNAVAILABLE", "."):
            one(stranger, MILK)


def test_off_loopback_it_refuses_to_start_without_tls_and_a_token(serve, certificates):
    with pytest.raises(InputError, match="needs --tls-cert"):
        serve(places={"host": "0.0.0.0"})
    with pytest.raises(InputError, match="needs a token"):
        serve(places={"host": "0.0.0.0", **certificates[0]})
    with pytest.raises(InputError, match="matching pair"):
        serve(places=certificates[0] | {"tls_cert": certificates[0]["client_ca"]})


def test_a_caller_without_a_token_is_refused_before_its_request_is_read(guarded):
    sent = threading.Event()

    def never():
        sent.wait(60)
        yield b""

    with grpc.insecure_channel(guarded.address) as channel, pytest.raises(grpc.RpcError) as refusal:
        channel.stream_unary("/shelfcast.v1.DataService/Push")(never(), timeout=30)
    sent.set()
    assert refusal.value.code() is grpc.StatusCode.UNAUTHENTICATED


def test_looking_at_kept_frames_leaves_a_line_in_the_log(guarded, caplog):
    caplog.set_level(logging.INFO, "shelfcast")
    with Client(guarded.address, token=guarded.keys["admin"]) as admin:
        admin.set_camera("north", "door", kind="counting")
        admin.kept_frames("north", "door")
    assert [record.facts["token"] for record in caplog.records if "ListKeptFrames" in record.message] == [
        "admin"
    ]
