import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from shelfcast_client import Rows
from shelfcast_client.v1 import forecast_pb2 as pb
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub
from tests.serving import MILK, SOUTH_MILK, TEA, one, refused
from tests.shops import AS_OF, day


@pytest.fixture
def channel(gateway):
    with grpc.insecure_channel(gateway.address) as channel:
        yield channel


def test_a_short_item_runs_out_and_a_stocked_one_does_not(client):
    milk, tea = client.predict_stock([MILK, TEA], 14)
    assert (milk.store, milk.sku, milk.as_of, len(milk.residual_stock)) == (*MILK, str(AS_OF), 14)
    assert milk.residual_stock[0] == pytest.approx(55, abs=3)
    assert milk.stockout_risk[0] < 0.05 and milk.stockout_risk[-1] > 0.95
    assert tea.residual_stock[-1] == pytest.approx(472, abs=8) and tea.stockout_risk[-1] == 0


def test_an_unknown_series_fails_alone(client):
    before, unknown, after = client.predict_stock([MILK, ("north", "7"), MILK])
    assert "unknown series" in unknown.error and unknown.sku == "7" and not unknown.residual_stock
    assert before == after == one(client, MILK) and not before.error


def test_a_longer_horizon_extends_the_shorter_one(client):
    short, long = one(client, TEA, 10), one(client, TEA, 400)
    assert long.residual_stock[:10] == pytest.approx(short.residual_stock, abs=1)
    assert len(long.stockout_risk) == 400 and long.stockout_risk[-1] > 0.5


@pytest.mark.parametrize("horizon", [-1, 1101])
def test_an_impossible_horizon_is_refused(client, horizon):
    with refused("INVALID_ARGUMENT", "horizon"):
        one(client, MILK, horizon)


def test_the_largest_answer_fits_a_stock_client_and_a_larger_is_refused(channel, client):
    stub, series = ForecastServiceStub(channel), pb.Series(store="north", sku="milk")
    assert (
        len(stub.PredictStock(pb.PredictStockRequest(series=[series] * 10_000, horizon=40)).predictions)
        == 10_000
    )
    assert not stub.PredictStock(pb.PredictStockRequest()).predictions
    with pytest.raises(grpc.RpcError, match="at most 10,000"):
        stub.PredictStock(pb.PredictStockRequest(series=[series] * 10_001))
    assert len(client.predict_stock([MILK] * 10_001)) == 10_001


def test_series_at_risk_come_worst_first(client):
    ranked = list(client.at_risk(14))
    assert [(each.store, each.sku) for each in ranked] == [SOUTH_MILK, ("north", "rice"), MILK, TEA]
    assert str(day(3)) <= ranked[0].runs_out <= str(day(5)) and ranked[-1].runs_out == ""
    assert [each.sku for each in client.at_risk(14, stores=["north"], min_risk=0.5)] == ["rice", "milk"]
    with refused("INVALID_ARGUMENT", "'west' is not a store"):
        list(client.at_risk(stores=["west"]))


def test_pages_give_each_series_once_and_never_mix_two_states_of_the_data(channel, client):
    stub = ForecastServiceStub(channel)
    first = stub.ListAtRisk(pb.ListAtRiskRequest(page_size=3))
    second = pb.ListAtRiskRequest(page_size=3, page_token=first.next_page_token)
    last = stub.ListAtRisk(second)
    assert [*first.series, *last.series] == list(client.at_risk())
    assert (first.total_size, last.next_page_token) == (4, "")
    with pytest.raises(grpc.RpcError, match="page_token is not one"):
        stub.ListAtRisk(pb.ListAtRiskRequest(page_token="second"))
    client.push(Rows("stock", [{"store": "south", "sku": "milk", "on_hand": 999}]))
    with pytest.raises(grpc.RpcError, match="start from the first page"):
        stub.ListAtRisk(second)


def test_a_stock_client_finds_the_calls_by_reflection_and_the_service_healthy(channel):
    symbols = ProtoReflectionDescriptorDatabase(channel)
    assert {"shelfcast.v1.ForecastService", "shelfcast.v1.DataService"} <= set(symbols.get_services())
    [service] = symbols.FindFileContainingSymbol("shelfcast.v1.ForecastService").service
    assert service.method[0].name == "PredictStock"
    answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    assert answer.status == answer.SERVING
