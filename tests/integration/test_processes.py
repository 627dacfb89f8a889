"""The commands as an operator runs them, each service with a PostgreSQL and a Triton of its own."""

import json
import re
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from shelfcast.simulation import simulate_chain
from shelfcast_client import Client, Rows
from tests.serving import MILK, SHELFCAST, STEPS, assert_same_plan, chain, eventually, one, shelfcast
from tests.shops import AS_OF, day, write_folder

OPTIONS = ["--as-of", str(AS_OF), "--steps", str(STEPS)]


@contextmanager
def service(folder, *more, until=r"Serving on (\S+)"):
    """Yields the process, with its `address` and its `log`."""
    log = folder.parent / "serve.log"
    command = [
        SHELFCAST,
        "serve",
        folder,
        "--home",
        folder.parent / "home",
        "--port",
        "0",
        *OPTIONS,
        "--log-format",
        "text",
        *more,
    ]
    with log.open("w") as sink, subprocess.Popen(command, stderr=sink) as process:
        try:
            eventually(lambda: re.search(until, log.read_text()) or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            process.address, process.log = re.search(until, log.read_text())[1], log.read_text()
            yield process
        finally:
            process.terminate()


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


def alive(processes):
    return [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]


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
def test_after_a_kill_the_next_start_cleans_up_and_has_lost_nothing(folder):
    with service(folder) as process, Client(process.address) as client:
        client.push(Rows("open_orders", [{"store": "north", "sku": "milk", "quantity": 9, "due": day(1)}]))
        before, orphans = (one(client, MILK), list(client.draft_orders().orders)), family(process)
        second = shelfcast("serve", "--home", folder.parent / "home", "--port", 0)
        assert second.returncode == 2 and "another shelfcast is running" in second.stderr
        process.kill()
    assert alive(orphans)
    with service(folder) as process, Client(process.address) as client:
        assert not alive(orphans) and "Training" not in process.log
        assert (one(client, MILK), client.purchase_orders()) == before


@pytest.mark.slow
def test_killed_children_are_started_again(folder):
    with service(folder) as process, Client(process.address) as client:
        before = one(client, MILK)
        for child in psutil.Process(process.pid).children():
            child.kill()
        eventually(lambda: (folder.parent / "serve.log").read_text().count("Triton has loaded") == 2)
        client.wait_until_serving(120)
        assert client.push(Rows("events", [{"date": day(90), "event": "fair"}])).problem == ""
        assert one(client, MILK).residual_stock == pytest.approx(before.residual_stock, abs=1)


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
    assert prediction["residual_stock"] == pytest.approx([490, 480, 470], abs=6)
    assert prediction["stockout_risk"] == [0, 0, 0]
