from contextlib import closing

import numpy as np
import polars as pl
import pytest

from shelfcast.gateway.monitoring import monitoring_port
from shelfcast.gateway.predictions import add_predictions
from shelfcast.gateway.server import Gateway
from shelfcast.inference.triton import Triton
from shelfcast.service.answering.snapshot import Predictions
from shelfcast.service.service import Service, Settings
from shelfcast.settings import Places
from shelfcast_client import Client
from shelfcast_client.v1.forecast_pb2 import Prediction, PredictStockResponse
from tests.serving import MILK, fetch, one, refused


def test_health_errors_and_metrics_tell_the_truth_from_start_up_on(database, triton, monkeypatch):
    gateway = Gateway(Places(port=0))
    with closing(Triton(triton.address)) as models, Client(gateway.address, retries=0) as client:
        service = Service(database, models, Settings())
        with gateway.serving(service), monitoring_port(gateway.metrics, "127.0.0.1", 0) as port:
            with refused("UNAVAILABLE", "not serving"):
                client.wait_until_serving(0.3)
            with refused("UNAVAILABLE", "starting"):
                one(client, MILK)
            service.start()
            client.wait_until_serving(5)
            client.status()
            monkeypatch.setattr(service, "row_counts", lambda: {}["a secret"])
            with refused("INTERNAL", "^an internal error; the service's log has the cause$"):
                client.status()
            monkeypatch.setattr(
                service, "row_counts", lambda: pl.DataFrame({"a": [1]}).write_csv("/dev/full")
            )
            with refused("UNAVAILABLE", "No space left on device"):
                client.status()
            service.outages = {"postgres": "it is silent"}
            monkeypatch.setattr(service.drafting, "counts", lambda: pytest.fail("the scrape would wait"))
            metrics = fetch(f"http://127.0.0.1:{port}/metrics")
    assert 'shelfcast_server_up{server="postgres"} 0.0' in metrics
    assert 'shelfcast_calls_total{code="UNAVAILABLE",method="PredictStock"} 1.0' in metrics
    assert 'shelfcast_calls_total{code="OK",method="GetStatus"} 1.0' in metrics
    assert 'shelfcast_call_seconds_count{method="GetStatus"} 3.0' in metrics
    assert "shelfcast_forecasts_ready 0.0" in metrics and "milk" not in metrics


@pytest.mark.parametrize("horizon", [1, 31, 32, 1100])
def test_the_fast_encoding_equals_setting_each_number(horizon):
    figures, series = np.random.default_rng(0).random((2, 2, horizon), np.float32), [("a", "é"), ("b", "7")]
    response = PredictStockResponse()
    add_predictions(response, series, Predictions(["2025-01-01"] * 2, figures))
    assert list(response.predictions) == [
        Prediction(store=store, sku=sku, as_of="2025-01-01", residual_stock=left, stockout_risk=risk)
        for (store, sku), (left, risk) in zip(series, figures.tolist(), strict=True)
    ]
