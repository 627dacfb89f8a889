import grpc
import polars as pl
import pytest
from google.protobuf.json_format import ParseDict

from shelfcast_client import Rows
from shelfcast_client.v1.data_pb2 import PushRequest
from shelfcast_client.v1.data_pb2_grpc import DataServiceStub
from tests.serving import MILK, SOUTH_MILK, TEA, chain, eventually, one, refused
from tests.shops import day

BOOM = [{"date": day(-n), "store": "south", "sku": "milk", "quantity": 20} for n in range(1, 29)]


def south_stock(on_hand):
    return Rows("stock", [{"store": "south", "sku": "milk", "on_hand": on_hand}])


@pytest.fixture
def stub(gateway):
    with grpc.insecure_channel(gateway.address) as channel:
        yield DataServiceStub(channel)


def test_new_sales_change_the_forecast_and_a_retry_doubles_nothing(client, network_runs):
    before = one(client, SOUTH_MILK)
    first = client.push(Rows("sales", BOOM))
    after = one(client, SOUTH_MILK)
    assert (first.rows_added, first.rows_removed) == (28, 28)
    assert after.residual_stock[0] < before.residual_stock[0] - 3
    runs, again = len(network_runs), client.push(Rows("sales", BOOM))
    assert (again.rows_added, again.rows_removed, len(network_runs)) == (0, 0, runs)
    assert runs > 0 and one(client, SOUTH_MILK) == after


def test_stock_and_deliveries_change_the_answer_without_running_the_network(client, network_runs):
    before = one(client, SOUTH_MILK).residual_stock[0]
    client.push(south_stock(145))
    assert one(client, SOUTH_MILK).residual_stock[0] == before + 100
    client.push(Rows("open_orders", [{"store": "south", "sku": "milk", "quantity": 7, "due": day(0)}]))
    assert one(client, SOUTH_MILK).residual_stock[0] == before + 107
    client.push(south_stock(0))
    assert one(client, SOUTH_MILK).stockout_risk[1] > 0.95 and not network_runs


def test_a_rejected_push_changes_nothing_in_any_table(client):
    before = one(client, SOUTH_MILK), client.status().rows
    bad = [*BOOM, {"date": day(-1), "store": "south", "sku": "tea", "quantity": "plenty"}]
    with refused("INVALID_ARGUMENT", r"sales, row 29 \(store 'south', sku 'tea'\): quantity 'plenty'"):
        client.push(south_stock(1), Rows("sales", bad))
    with refused("INVALID_ARGUMENT", "no table 'sails'"):
        client.push(south_stock(1), Rows("sails", BOOM))
    assert client.push(south_stock(1), validate_only=True).rows_added == 1
    assert (one(client, SOUTH_MILK), client.status().rows) == before


def test_a_push_names_the_columns_and_rows_that_play_no_part(client):
    sale = {"date": day(-1), "store": "north", "sku": "7", "quantity": 1, "stock_outs": 0}
    column, row = client.push(Rows("sales", [sale], skus=["7"]), validate_only=True).warnings
    assert "'stock_outs' (did you mean stockout?)" in column and "sku '7' is stock's '007'" in row
    assert not client.push(Rows("sales", BOOM), south_stock(3), validate_only=True).warnings


def test_a_stream_that_breaks_off_changes_nothing(stub, client):
    before = one(client, SOUTH_MILK)
    with pytest.raises(grpc.RpcError, match="does not say `last`"):
        stub.PushMany(south_stock(1).messages())
    assert one(client, SOUTH_MILK) == before


def test_rows_may_be_json_objects_and_ids_stay_text(stub, client):
    rows = [
        {"store": "north", "sku": "007", "on_hand": 1000.5, "reserved": None},
        {"store": "north", "sku": 7, "on_hand": "3"},
    ]
    stub.Push(ParseDict({"table": "stock", "rows": rows, "skus": ["007", "7"]}, PushRequest()))
    assert one(client, TEA).residual_stock[0] > 990
    assert not one(client, ("north", "7")).error and not one(client, MILK).error


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": [{}]}, "row 1"),
        ({"rows": [{"sku": ["a"]}]}, "not a list"),
        ({"rows": [{"sku": "a\0"}]}, "NUL"),
        ({"csv": "sku,sku\na,b\n"}, "csv is not readable"),
        ({"csv": "sku\na,b\n"}, "csv is not readable"),
        ({"csv": "sku\na\n", "rows": [{"sku": "a"}]}, "not both"),
        ({"first_date": "yesterday"}, "first_date 'yesterday'"),
    ],
)
def test_a_malformed_push_is_refused_with_its_cause(stub, fields, cause):
    with pytest.raises(grpc.RpcError, match=cause) as refusal:
        stub.Push(ParseDict({"table": "items"} | fields, PushRequest()))
    assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_another_gateway_on_the_same_database_follows(gateway, serve):
    other = serve(gateway.database).client
    gateway.client.push(south_stock(500))
    assert eventually(lambda: one(other, SOUTH_MILK) == one(gateway.client, SOUTH_MILK))
    assert one(other, SOUTH_MILK).residual_stock[0] > 480


def test_a_service_that_starts_empty_answers_once_it_is_pushed_the_data(serve, new_database, client):
    empty, tables = serve(new_database()).client, chain().tables()
    empty.wait_until_serving(5)
    with refused("FAILED_PRECONDITION", "no rows in sales or stock"):
        one(empty, MILK)
    pushes = {
        name: Rows(name, getattr(tables, name).to_dicts())
        for name in ("sales", "items", "suppliers", "stock")
    }
    assert "no rows in stock" in empty.push(pushes["sales"], pushes["items"], pushes["suppliers"]).problem
    assert empty.push(pushes["stock"]).problem == ""
    assert one(empty, MILK) == one(client, MILK)


@pytest.mark.slow
def test_a_model_trained_on_the_first_scrap_of_a_history_is_replaced(serve, new_database):
    client, tables = serve(new_database()).client, chain().tables()
    scrap = tables.sales.filter(pl.col("date") >= day(-5))
    client.push(Rows("stock", tables.stock.to_dicts()), Rows("sales", scrap.to_dicts()))
    assert client.status().model_version == "tcn-1"
    client.push(Rows("sales", tables.sales.to_dicts()))
    assert client.status().model_version == "tcn-2"
    assert client.train().version == "tcn-3"


def test_an_empty_export_does_not_wipe_a_table_that_has_no_store_or_date(client):
    client.push(Rows("items", [{"sku": "milk", "shelf_life_days": 5}]))
    for table in ("items", "lanes"):
        with refused("INVALID_ARGUMENT", "state whole_table"):
            client.push(Rows(table, []))
    assert client.push(Rows("items", [], whole_table=True)).rows_removed == 1
