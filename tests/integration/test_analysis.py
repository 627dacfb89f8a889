import grpc
import numpy as np
import polars as pl
import pytest

from shelfcast_client.v1 import analysis_pb2 as pb
from shelfcast_client.v1.analysis_pb2_grpc import AnalysisServiceStub
from tests.shops import AS_OF


@pytest.fixture(scope="module")
def shared(serving, new_database, trained):
    """One gateway for the tests that only read."""
    with serving(new_database(trained)) as gateway, grpc.insecure_channel(gateway.address) as channel:
        gateway.stub = AnalysisServiceStub(channel)
        yield gateway


def test_the_classes_come_page_by_page_with_the_top_products_and_a_plot(shared):
    request = pb.ClassifyDemandRequest(page_size=3, top=1, plot=True)
    first = shared.stub.ClassifyDemand(request)
    request.page_token = first.next_page_token
    second = shared.stub.ClassifyDemand(request)
    classes = [(each.store, each.sku, each.demand_class) for each in [*first.series, *second.series]]
    assert classes == [
        ("north", "007", pb.DEMAND_CLASS_LOW),
        ("north", "milk", pb.DEMAND_CLASS_HIGH),
        ("north", "rice", pb.DEMAND_CLASS_HIGH),
        ("south", "milk", pb.DEMAND_CLASS_HIGH),
    ]
    assert [(top.sku, round(top.daily_demand)) for top in first.top_products] == [("milk", 20)]
    assert first.plot.startswith(b"\x89PNG") and not second.plot and not second.next_page_token
    assert first.silhouettes.HasField("with_pca") and first.as_of == AS_OF.isoformat()


def test_an_answer_for_one_store_holds_nothing_of_the_others(shared):
    classes = shared.client.classify_demand(["south"])
    assert [each.store for each in classes.series] == ["south"]
    assert [(top.sku, round(top.daily_demand)) for top in classes.top_products] == [("milk", 10)]
    assert not classes.silhouettes.HasField("with_pca")
    assert [
        (total.group, total.series) for total in shared.client.totals("supplier", horizon=7, stores=["south"])
    ] == [("dairy", 1)]


def test_the_totals_add_up_to_the_forecast_that_the_service_exports(shared, tmp_path):
    shared.client.export_plan(tmp_path, 30)
    days = pl.read_csv(tmp_path / "forecast.csv", try_parse_dates=True)
    expected = days.group_by("store", pl.col("date").dt.month()).agg(pl.sum("demand")).sort("store", "date")
    totals = shared.client.totals("store", "month", horizon=30)
    assert [total.demand for total in totals] == pytest.approx(expected["demand"].to_list(), abs=0.01)
    assert [(total.start, total.partial) for total in totals[:2]] == [
        ("2025-10-06", True),
        ("2025-11-01", True),
    ]
    assert all(np.diff([total.q05, total.demand, total.q95]).min() > 0 for total in totals)


@pytest.mark.parametrize(
    ("call", "fields"),
    [
        ("ClassifyDemand", {"top": -1}),
        ("ClassifyDemand", {"top": 101}),
        ("ClassifyDemand", {"stores": [""]}),
        ("ListTotals", {"stores": ["nowhere"]}),
        ("ListTotals", {"horizon": -1}),
        ("ListTotals", {"horizon": 2**31 - 1}),
        ("ListTotals", {"by": 99}),
        ("ListTotals", {"per": -1}),
        ("ListTotals", {"page_token": "x"}),
    ],
)
def test_a_bad_field_is_refused_by_name(shared, call, fields):
    with pytest.raises(grpc.RpcError) as refusal:
        getattr(shared.stub, call)(getattr(pb, f"{call}Request")(**fields))
    assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert refusal.value.details().startswith(next(iter(fields)))
