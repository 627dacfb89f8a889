"""Our backend in a real Triton, with models made for the test."""

import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import numpy as np
import psutil
import pytest
from tritonclient.utils import np_to_triton_dtype

from shelfcast.embedded.home import claim_home
from shelfcast.embedded.triton import embedded_triton, triton_environment
from shelfcast.errors import InputError, UnavailableError
from shelfcast.inference.replica import Replica
from shelfcast.inference.repository import Bundle
from tests.processes import free_port
from tests.serving import SHELFCAST, eventually, fetch, shelfcast

ONE = {"x": np.ones((1, 1), np.float32)}


@pytest.fixture
def client(triton):
    with closing(Replica(triton.address)) as client:
        yield client


def model(name, code, dtype=np.float32):
    tensor = {"data_type": f"TYPE_{np_to_triton_dtype(np.dtype(dtype))}", "dims": [-1, -1]}
    config = {
        "backend": "shelfcast",
        "input": [tensor | {"name": "x"}],
        "output": [tensor | {"name": "y"}],
        "instance_group": [{"kind": "KIND_CPU"}],
    }
    return Bundle(name, json.dumps(config), {"file:1/model.py": dedent(code).encode()})


def each_request(name, expression, dtype=np.float32):
    code = f"load = lambda *_: lambda requests: [{{'y': {expression}}} for x in (it['x'] for it in requests)]"
    return model(name, code, dtype)


@pytest.mark.parametrize("dtype", ["bool", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"])
def test_a_tensor_of_any_type_and_size_arrives_and_returns_whole(client, dtype):
    transposing, random = each_request(f"transposing-{dtype}", "x.T", dtype), np.random.default_rng(0)
    for shape in [(1, 1), (3, 7), (0, 4), (1500, 1001)]:
        sent = random.uniform(-60, 120, shape).astype(int).astype(dtype)
        np.testing.assert_array_equal(client.run(transposing, {"x": sent})["y"], sent.T, strict=True)


def test_calls_at_once_to_two_models_each_get_their_own_answer(client):
    models = [each_request("negating", "-x"), each_request("doubling", "2 * x")]

    def call(number):
        return client.run(models[number % 2], {"x": ONE["x"] * number})["y"].item()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(call, range(400))) == [2 * n if n % 2 else -n for n in range(400)]


@pytest.mark.parametrize(
    ("name", "expression", "cause"),
    [
        ("raising", "x if x.item() else 1 / 0", "ZeroDivisionError"),
        ("exiting", "x if x.item() else __import__('sys').exit()", "process ended"),
        ("crashing", "x if x.item() else __import__('os').abort()", "process ended with status -6"),
        ("wordy", "x if x.item() else x.astype(str)", "KeyError"),
    ],
)
def test_a_failure_reaches_its_caller_is_counted_and_spares_the_next_call(client, name, expression, cause):
    failing = each_request(name, expression)
    client.publish(failing)
    with pytest.raises(UnavailableError, match=cause):
        client.run(failing, {"x": ONE["x"] * 0})
    assert client.run(failing, ONE)["y"] == 1
    [seen] = [each.inference_stats for each in client.statistics().model_stats if each.name == name]
    assert (seen.success.count, seen.fail.count) == (1, 2)  # the client tries twice
    assert 0 < seen.compute_infer.ns < seen.success.ns


def test_a_model_that_cannot_load_names_the_cause(client):
    with pytest.raises(UnavailableError, match="No module named 'absent'"):
        client.publish(model("unloadable", "import absent"))
    client.check()


def test_a_model_has_a_process_without_tritons_libraries_which_ends_with_it(client):
    """Triton's OpenSSL would take the place of the one that hashlib needs."""
    telling = each_request("telling", "x * __import__('os').getpid()")
    worker = psutil.Process(int(client.run(telling, ONE)["y"].item()))
    assert not [each.path for each in worker.memory_maps() if "shelfcast_triton" in each.path]
    assert not [
        each.path for each in worker.parent().memory_maps() if re.search("numpy|_hashlib|_ssl", each.path)
    ]
    client.retire(telling)
    assert eventually(lambda: not worker.is_running(), 10)


def test_a_worker_that_was_killed_between_calls_is_replaced(client):
    telling = each_request("replaced", "x * __import__('os').getpid()")
    psutil.Process(first := int(client.run(telling, ONE)["y"].item())).kill()
    assert client.run(telling, ONE)["y"].item() != first


def test_a_busy_worker_ends_when_triton_is_killed(tmp_path):
    code = "import os, time; load = lambda *_: lambda _: os.mkdir(str(os.getpid())) or time.sleep(600)"
    with (
        claim_home(tmp_path) as home,
        embedded_triton(home) as server,
        closing(Replica(server.address)) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        pool.submit(client.run, model("hanging", code), ONE)
        [mark] = eventually(lambda: list(tmp_path.glob("[0-9]*")))
        worker = psutil.Process(int(mark.name))
        server.process.kill()
        assert eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE, 10)


def test_a_models_files_are_locked_against_the_cleaning_of_tmp(client):
    telling = each_request("locked", "x * __import__('os').getpid()")
    folder = Path(psutil.Process(int(client.run(telling, ONE)["y"].item())).cmdline()[-1])
    assert (folder / "model.py").exists()
    assert subprocess.run(["flock", "--nonblock", folder.parent, "true"]).returncode == 1


def test_workers_run_our_python_whatever_the_path_and_the_locale(tmp_path, monkeypatch):
    (tmp_path / "josé").mkdir()
    (tmp_path / "josé/accented.py").touch()
    (tmp_path / "python3").symlink_to("/bin/false")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "josé"), prepend=":")
    monkeypatch.setenv("LC_ALL", "C")
    code = f"import accented, sys; assert sys.prefix == {sys.prefix!r}; load = lambda *_: None"
    with (
        claim_home(tmp_path / "home") as home,
        embedded_triton(home) as server,
        closing(Replica(server.address)) as client,
    ):
        client.publish(model("ours", code))
        assert client._has(model("ours", code))


def test_a_python_that_lacks_the_package_is_refused_at_once(tmp_path):
    (tmp_path / "shelfcast.py").write_text("raise ImportError('another release')")
    with claim_home(tmp_path / "home") as home:
        server = embedded_triton(home)
        with (
            replace(server, environment=server.environment | {"PYTHONPATH": str(tmp_path)}),
            closing(Replica(server.address)) as client,
            pytest.raises(UnavailableError, match="Python did not start"),
        ):
            client.check()
    assert "another release" in (tmp_path / "home/triton.log").read_text()


def test_the_command_runs_a_triton_alone_until_it_is_stopped():
    address, metrics = (f"127.0.0.1:{free_port()}" for _ in range(2))
    command = [SHELFCAST, "triton", address, "--metrics", metrics]
    with subprocess.Popen(command) as process, closing(Replica(address)) as client:

        def answers():
            try:
                return client.run(each_request("alone", "-x"), ONE)["y"] == -1
            except UnavailableError:
                return False

        try:
            assert eventually(answers, 60)
            assert 'nv_inference_exec_count{model="alone",version="1"} 1' in fetch(
                f"http://{metrics}/metrics"
            )
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.mark.parametrize(
    "address", ["8001", ":8001", "localhost:", "localhost:70000", "unix:/run/triton", "http://localhost:8001"]
)
def test_the_command_refuses_what_is_no_address(address):
    result = shelfcast("triton", address)
    assert result.returncode == 2 and "is not HOST:PORT" in result.stderr


def test_the_command_says_in_a_line_why_it_cannot_listen(tmp_path, triton):
    with socket.create_server(("127.0.0.1", 0)) as held:
        taken = f"127.0.0.1:{held.getsockname()[1]}"
        for arguments, cause in [
            ([taken], "already in use"),
            ([f"127.0.0.1:{free_port()}", "--metrics", taken], "already in use"),
            ([triton.address], "already in use"),
            ([f"unix:{tmp_path}/absent/grpc:8001"], "No such file"),
        ]:
            result = shelfcast("triton", *arguments, timeout=60)
            assert result.returncode == 2 and cause in result.stderr and result.stderr.count("\n") == 1


def test_pythons_library_is_found_where_python_now_lies(tmp_path, monkeypatch):
    monkeypatch.setattr("sysconfig.get_config_vars", lambda *_: ["/built/elsewhere", "3.14"])
    monkeypatch.setattr("sys.base_prefix", str(tmp_path))
    with pytest.raises(InputError, match="install libpython3"):
        triton_environment()
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/libpython3.14.so.1.0").touch()
    assert triton_environment()["LD_LIBRARY_PATH"].split(":")[0] == str(tmp_path / "lib")
