"""Processes are killed and disks fill up under a steady load. No answer is wrong, and nothing is lost."""

import json
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.error import HTTPError

import grpc
import psutil
import psycopg
import pytest

from shelfcast.embedded.home import running_home
from shelfcast.embedded.postgres import address_in
from shelfcast.gateway.admission import LIMITS
from shelfcast_client import Client, Rows, ShelfcastError
from shelfcast_client.v1.forecast_pb2 import PredictStockRequest, Series
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub
from tests.faults.load import push_seen, under_load
from tests.processes import alive, family, free_port, service
from tests.serving import MILK, eventually, fetch, one, refused, shelfcast
from tests.shops import day

pytestmark = pytest.mark.slow


def database_of(folder):
    return psycopg.connect(address_in(running_home(folder.parent / "home")))


def assert_each_event_is_there_once(folder, load):
    with database_of(folder) as connection:
        stored = Counter(date for (date,) in connection.execute("SELECT date FROM shelfcast.events"))
    assert set(stored.values()) == {1} and all(day(100 + n) in stored for n in load.acknowledged)


def is_healthy(port):
    with suppress(HTTPError):
        return bool(fetch(f"http://127.0.0.1:{port}/health"))
    return False


def test_killed_servers_come_back_and_health_tells_of_it(folder):
    port = free_port()
    with service(folder, "--metrics-port", port) as process:
        with under_load(process.address) as load:
            for name in ("triton", "postgres"):
                eventually(load.has_moved_on())
                pid = json.loads((folder.parent / f"home/{name}.child").read_text())["pid"]
                doomed = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
                doomed[0].kill()
                eventually(lambda: not is_healthy(port))
                eventually(lambda: is_healthy(port))
                eventually(load.has_moved_on())
                eventually(lambda doomed=doomed: not alive(doomed))
        assert set(load.failures) == {"UNAVAILABLE"}
        assert_each_event_is_there_once(folder, load)


def test_a_gateway_killed_while_it_pushes_drafts_and_trains_loses_nothing(folder):
    with (
        service(folder) as process,
        Client(process.address, retries=0) as client,
        ThreadPoolExecutor() as pool,
    ):
        second = shelfcast("serve", "--home", folder.parent / "home", "--port", 0)
        assert second.returncode == 2 and "another shelfcast is running" in second.stderr
        before = len(family(process))
        with under_load(process.address) as load:
            drafts = list(client.draft_orders().orders)
            eventually(load.has_moved_on())
            training = pool.submit(client.train, force=True)
            eventually(
                lambda: any("spawn_main" in " ".join(each.cmdline()) for each in alive(family(process)))
            )
            pool.submit(lambda: [client.draft_orders() for _ in range(10**6)])
            eventually(load.has_moved_on())
            children = family(process)
            process.kill()
        assert len(children) > before and training.exception()
    eventually(lambda: not alive(children))
    with service(folder) as process, Client(process.address) as client:
        assert "Training" not in process.log and [each.version for each in client.models()] == ["tcn-1"]
        assert load.acknowledged[-1] <= push_seen(client) <= load.sent
        assert_each_event_is_there_once(folder, load)
        assert drafts and client.purchase_orders() == drafts
        assert client.train(force=True).answering


def test_on_sigterm_a_call_in_flight_finishes(folder):
    port = free_port()
    with service(folder, "--metrics-port", port) as process, Client(process.address, retries=0) as client:
        children = family(process)
        with ThreadPoolExecutor() as pool:
            with database_of(folder) as blocker:
                blocker.execute("LOCK shelfcast.events IN EXCLUSIVE MODE")
                push = pool.submit(client.push, Rows("events", [{"date": day(3), "event": "fair"}]))
                eventually(lambda: blocker.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
                process.terminate()
                eventually(lambda: not is_healthy(port))
            assert push.result().rows_added == 1
        assert process.wait() == 0 and not alive(children)


def test_ten_times_the_calls_that_fit_are_answered_rightly_or_refused(folder):
    request = PredictStockRequest(series=[Series(store="north", sku="milk")] * 200, horizon=60)
    with service(folder) as process, grpc.insecure_channel(process.address) as channel:
        predict, gateway = ForecastServiceStub(channel).PredictStock, psutil.Process(process.pid)
        right, memory, codes = predict(request).predictions, gateway.memory_info().rss, Counter()
        for _ in range(2):
            for call in [predict.future(request, timeout=300) for _ in range(10 * LIMITS["predictions"])]:
                codes[call.code().name] += 1
                assert call.exception() or call.result().predictions == right
            assert gateway.memory_info().rss < memory + 2**30
        assert set(codes) == {"OK", "RESOURCE_EXHAUSTED"}
        assert predict(request).predictions == right


# The home is copied to a small disk that only the service can see.
ON_A_SMALL_DISK = """cd "$1"; mv home kept; mkdir home; mount -t tmpfs -o size=120m,mode=700 none home
cp -a kept/. home; shift; exec "$@"
"""


def test_a_full_disk_is_named_and_the_stored_data_stays_whole(folder):
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-ec", ON_A_SMALL_DISK, "sh", folder.parent]
    with service(folder, prefix=prefix) as process, Client(process.address, retries=0) as client:
        before, rows = one(client, MILK), dict(client.status().rows)
        filler = f"/proc/{process.pid}/root{folder.parent}/home/filler"
        subprocess.run(["dd", "if=/dev/zero", f"of={filler}", "bs=64k"], capture_output=True)
        fairs = Rows("events", [{"date": day(100 + n), "event": "fair" * 20} for n in range(2000)])
        with refused("UNAVAILABLE", "No space left on device"):
            client.push(fairs)
        assert one(client, MILK) == before
        subprocess.run(["rm", filler], check=True)

        def stored():
            with suppress(ShelfcastError):
                return dict(client.status().rows)

        assert eventually(stored) == rows
        assert client.push(fairs).rows_added == 2000


def test_a_backup_of_a_running_service_restores_to_the_same_answers(folder, tmp_path):
    home, file = ["--home", folder.parent / "home"], tmp_path / "shop backup"
    with service(folder) as process, Client(process.address) as client:
        client.push(Rows("open_orders", [{"store": "north", "sku": "milk", "quantity": 9, "due": day(1)}]))
        before = one(client, MILK), list(client.draft_orders().orders)
        token = shelfcast("token", "create", "erp", "--scope", "admin", *home, check=True).stdout
        shelfcast("backup", file, *home, check=True)
        assert "stored data already" in shelfcast("restore", file, *home).stderr
    (folder.parent / "home").rename(tmp_path / "lost")
    (tmp_path / "cut").write_bytes(file.read_bytes()[:-5000])
    assert shelfcast("restore", tmp_path / "cut", *home).returncode == 2
    shelfcast("restore", file, *home, check=True)
    assert file.stat().st_mode & 0o077 == 0
    with service(folder) as process, Client(process.address, token=token) as client:
        assert "Training" not in process.log and (one(client, MILK), client.purchase_orders()) == before
        listed = shelfcast("model", "list", "--server", process.address, "--token", token, check=True)
        assert listed.stdout.startswith("tcn-1\tanswering")
        assert "SHELFCAST_TOKEN" in shelfcast("model", "list", "--server", process.address).stderr
