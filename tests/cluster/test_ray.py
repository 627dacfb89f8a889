"""`plan --cluster` on a real Ray of two nodes, which these tests start on loopback."""

import os
import secrets
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from tests.processes import alive, free_port
from tests.serving import eventually
from tests.shops import AS_OF, write_folder

pytestmark = pytest.mark.slow

# The first keeps Ray on 127.0.0.1. The last two have it notice a lost node in seconds.
LOCAL = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_AUTH_TOKEN": secrets.token_hex(),
    "RAY_health_check_period_ms": "500",
    "RAY_health_check_initial_delay_ms": "0",
}
SMALL_BLOCKS = "from shelfcast.forecasting import blocks; blocks.MOST_SERIES = 40"


@contextmanager
def ray_node(scratch, *options):
    """Yields a function that lists its processes."""
    command = [sys.executable, Path(__file__).with_name("node.py"), "start", "--block", *map(str, options)]
    command += ["--node-ip-address=127.0.0.1", "--object-store-memory=200000000", "--disable-usage-stats"]
    log = Path(scratch, f"{free_port()}.log")
    with (
        log.open("w") as sink,
        subprocess.Popen(
            command, env=os.environ | LOCAL | {"RAY_TMPDIR": scratch}, stdout=sink, stderr=sink
        ) as node,
    ):

        def family():
            return [process := psutil.Process(node.pid), *process.children(recursive=True)]

        try:
            eventually(lambda: "Ray runtime started" in log.read_text() or node.poll() is not None)
            assert node.poll() is None, log.read_text()
            yield family
        finally:
            with suppress(psutil.NoSuchProcess):
                kill(family())


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not alive(processes))


@pytest.fixture(scope="module")
def cluster():
    """The head's address, and a function that starts a worker's node. The head itself runs no task."""
    address = f"127.0.0.1:{(port := free_port())}"
    with TemporaryDirectory(prefix="ray-", dir="/tmp") as scratch:  # short, for its sockets' paths
        head = ["--head", "--port", port, "--num-cpus", 0, "--no-monitor"]
        with ray_node(scratch, *head):
            yield address, lambda: ray_node(scratch, "--address", address, "--num-cpus", 1)


@pytest.fixture
def plan(six_stores, model, tmp_path):
    """Starts `shelfcast plan`, with blocks so small that six stores need several."""
    write_folder(six_stores, tmp_path / "shop")
    model.save(tmp_path / "model")

    def start(out, *options, before="pass"):
        program = f"{SMALL_BLOCKS}; {before}; from shelfcast.cli.main import main; main()"
        arguments = ["plan", "shop", "--trained", "model", "--as-of", str(AS_OF), "--out", out, *options]
        command = [sys.executable, "-c", program, *arguments]
        process = stack.enter_context(
            subprocess.Popen(command, cwd=tmp_path, env=os.environ | LOCAL, stderr=subprocess.PIPE, text=True)
        )
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


def ending(process):
    said = process.communicate(timeout=300)[1]
    return process.returncode, said


def forecasting(processes):
    """Ray shows the name of a worker's task as its command."""
    with suppress(psutil.NoSuchProcess):
        return any(each.cmdline()[:1] == ["ray::forecast"] for each in processes)


def test_a_cluster_that_loses_a_node_mid_plan_writes_the_files_of_one_process(cluster, plan, tmp_path):
    address, node = cluster
    assert ending(plan("alone"))[0] == 0
    with node() as doomed:
        driver = plan("spread", "--cluster", address)
        eventually(lambda: forecasting(doomed()) or driver.poll() is not None)
        kill(doomed())
    assert driver.poll() is None and not (tmp_path / "spread" / "orders.csv").exists(), ending(driver)
    with node():
        status, said = ending(driver)
        assert status == 0, said
        alone, spread = (
            {p.name: p.read_bytes() for p in (tmp_path / n).iterdir()} for n in ("alone", "spread")
        )
        assert len(alone) == 5 and alone == spread

        status, said = ending(plan("refused", "--cluster", address, "--period", "week"))
        assert status == 2 and said.endswith("and cannot forecast by week.\n"), said

        other_code = "from shelfcast import cluster; cluster.release = lambda: 'shelfcast 0'"
        status, said = ending(plan("refused", "--cluster", address, before=other_code))
        assert status == 2 and "this machine has shelfcast 0, but the worker on" in said, said


def test_another_release_of_ray_is_named(cluster, plan, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import ray; ray.__version__ = '2.0.0'")
    for_children = f"import os; os.environ['PYTHONPATH'] = {str(tmp_path)!r}"
    status, said = ending(plan("refused", "--cluster", cluster[0], before=for_children))
    assert status == 2 and "Ray: 2.0.0" in said and "Traceback" not in said, said


@pytest.mark.parametrize("token", ["another", ""])
def test_a_wrong_or_missing_token_is_named(cluster, plan, tmp_path, token):
    for_children = f"import os; os.environ.update(RAY_AUTH_TOKEN={token!r}, HOME={str(tmp_path)!r})"
    status, said = ending(plan("refused", "--cluster", cluster[0], before=for_children))
    assert status == 2 and "token" in said.splitlines()[-1] and "Traceback" not in said, said


def test_a_plan_that_is_stopped_or_loses_its_head_says_so(plan, monkeypatch):
    monkeypatch.setenv("RAY_gcs_rpc_server_reconnect_timeout_s", "3")  # in place of a minute
    address = f"127.0.0.1:{(port := free_port())}"
    with (
        TemporaryDirectory(prefix="ray-", dir="/tmp") as scratch,
        ray_node(scratch, "--head", "--port", port, "--num-cpus", 0, "--no-monitor") as head,
    ):
        stopped, orphaned = (plan(out, "--cluster", address) for out in "ab")
        for process in (stopped, orphaned):
            assert any("no worker yet" in line for line in process.stderr)
        children = psutil.Process(stopped.pid).children()
        stopped.terminate()
        status, said = ending(stopped)
        assert status == 143 and "SIGTERM" not in said, said
        eventually(lambda: not alive(children))
        kill(head())
        status, said = ending(orphaned)
        assert status == 2 and f"the Ray cluster at {address}" in said, said
