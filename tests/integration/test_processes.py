"""The commands as an operator runs them, each service with a PostgreSQL and a Triton of its own."""

import json
import subprocess

import pytest

from shelfcast.simulation import simulate_chain
from tests.processes import OPTIONS, alive, family, service
from tests.serving import assert_same_plan, chain, shelfcast
from tests.shops import AS_OF, write_folder


@pytest.fixture
def folder(tmp_path):
    write_folder(chain().tables(), tmp_path / "shop")
    return tmp_path / "shop"


@pytest.mark.parametrize("period", ["day", pytest.param("week", marks=pytest.mark.slow)])
def test_the_service_gives_the_plan_of_the_folder_and_again_after_a_restart(tmp_path, period):
    folder = tmp_path / "shop"
    write_folder(simulate_chain(AS_OF, stores=2, items=12, days=120).tables, folder)
    shelfcast("plan", folder, "--out", tmp_path / "local", "--period", period, *OPTIONS, check=True)
    for trains in (True, False):
        with service(folder, "--period", period) as process:
            children = family(process)
            shelfcast("plan", "--server", process.address, "--out", tmp_path / f"{trains}", check=True)
        assert ("Training" in process.log) == trains
        assert_same_plan(tmp_path / "local", tmp_path / f"{trains}")
        assert process.returncode == 0 and children and not alive(children)


@pytest.mark.slow
def test_sigterm_during_training_stops_everything(folder):
    with service(folder, "--steps", "1000000", until="(Training) on") as process:
        children = family(process)
    assert process.returncode == 0 and children and not alive(children)


@pytest.mark.slow
def test_grpcurl_finds_and_calls_predict_stock_by_reflection(gateway):
    def grpcurl(method, request):
        command = [
            "grpcurl",
            "-plaintext",
            "-d",
            json.dumps(request),
            gateway.address,
            f"shelfcast.v1.{method}",
        ]
        return json.loads(subprocess.check_output(command))

    series = {"store": "south", "sku": "milk"}
    grpcurl("DataService/Push", {"table": "stock", "rows": [series | {"on_hand": 500}]})
    [prediction] = grpcurl("ForecastService/PredictStock", {"series": [series], "horizon": 3})["predictions"]
    assert prediction["residualStock"] == pytest.approx([490, 480, 470], abs=6)
    assert prediction["stockoutRisk"] == [0, 0, 0]
