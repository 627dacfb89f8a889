"""Running commands and servers as a user would, with their time and their processes' peak memory."""

import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

import psutil

from benchmarks.common import AS_OF, filled_tables, write_tables
from shelfcast.simulation import simulate_chain
from tests.environments import pins, python_environment

SHELFCAST = str(Path(sys.executable).with_name("shelfcast"))
PEERS = Path(__file__).with_name("peers")
OLDER_PYTHONS = {"mlserver": "3.12"}  # the newest that it supports


@dataclass
class Cost:
    seconds: float = 0
    peak_bytes: int = 0


@dataclass(frozen=True)
class Server:
    address: str
    process: psutil.Process
    start: Cost


@contextmanager
def metered(process):
    """Sums resident memory, so pages that the processes share count once for each."""
    cost, done, started = Cost(), threading.Event(), time.perf_counter()

    def watch():
        while not done.is_set():
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                for _ in range(10):  # finding the children costs more than reading their memory
                    cost.peak_bytes = max(cost.peak_bytes, sum(each.memory_info().rss for each in family))
                    done.wait(0.05)
            done.wait(0.01)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        done.set()


@contextmanager
def _started(command, environment=None):
    with (
        NamedTemporaryFile("w") as log,
        subprocess.Popen(list(map(str, command)), env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            yield process, Path(log.name)
        finally:
            process.terminate()


def _failure(process, log):
    return RuntimeError(
        f"{' '.join(process.args)} failed, with status {process.returncode}:\n{log.read_text()[-3000:]}"
    )


def run(*command, environment=None):
    with _started(command, environment) as (process, log):
        with metered(psutil.Process(process.pid)) as cost:
            process.wait()
        if process.returncode:
            raise _failure(process, log)
    return cost


@contextmanager
def server(*command, ready, patience=120):
    """It is up once its output matches `ready`, whose first group is its address."""
    deadline = time.monotonic() + patience
    with _started(command) as (process, log):
        with metered(psutil.Process(process.pid)) as cost:
            while not (found := re.search(ready, log.read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise _failure(process, log)
                time.sleep(0.05)
        yield Server(found[1], psutil.Process(process.pid), cost)


def serve(*arguments):
    """It logs that line once its health is SERVING."""
    return server(SHELFCAST, "serve", "--port", 0, *arguments, ready=r"Serving on ([\d.:]+)", patience=7200)


@contextmanager
def simulated_service(**size):
    """Its model is hardly trained: the weights do not change the timings."""
    frames = filled_tables(simulate_chain(AS_OF, **size).tables)
    with TemporaryDirectory() as scratch:
        folder = write_tables(frames, Path(scratch, "shop"))
        with serve(folder, "--home", Path(scratch, "home"), "--as-of", AS_OF, "--steps", 20) as service:
            yield service


def peer_environment(name):
    """The `bin` of build/NAME, which holds what peers/NAME.txt pins."""
    folder = PEERS.parents[1] / "build" / name
    return python_environment(folder, pins(PEERS / f"{name}.txt"), OLDER_PYTHONS.get(name))
