"""A `map` that runs on a Ray cluster. Ray runs a task again if its worker is lost."""

import copyreg
import hashlib
import logging
import multiprocessing
import os
import pickle
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import metadata
from importlib.util import find_spec
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from shelfcast.cores import Map
from shelfcast.errors import InputError, UnavailableError
from shelfcast.forecasting.model import Model

log = logging.getLogger(__name__)

RETRIES, CONNECT_SECONDS = 5, 10
_LIBRARIES = ("numba", "numpy", "onnxruntime", "polars")  # whose release could change a figure

copyreg.pickle(Model, lambda model: (Model.from_files, (model.files(),)))  # a model travels as its files


def release() -> str:
    """The same on two machines only if they run the same code."""
    package = Path(__file__).parent
    # A wheel holds a copy of model_repository, and a checkout only a link.
    paths = sorted(set(package.rglob("*")) - set((package / "model_repository").rglob("*")))
    code = hashlib.sha256(b"".join(path.read_bytes() for path in paths if path.suffix in (".py", ".onnx")))
    libraries = ", ".join(f"{name} {metadata.version(name)}" for name in _LIBRARIES)
    return f"shelfcast {code.hexdigest()[:8]} ({libraries})"


@contextmanager
def ray_map(address: str) -> Iterator[Map]:
    """This machine must be one of the cluster's nodes."""
    if not find_spec("ray"):
        raise InputError("--cluster needs Ray: install shelfcast with the extra `cluster`")
    _knock(address)
    # Ray ends its driver without a word when the head is lost, so that is a process of its own.
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    driver = spawning.Process(target=_drive, args=(theirs, address, release()), daemon=True)
    driver.start()
    theirs.close()

    def ask(*request: Any) -> Any:
        try:
            ours.send(request)
            answer = ours.recv()
        except EOFError, ConnectionError:
            raise UnavailableError(f"the Ray cluster at {address} was lost: is its head running?") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    try:
        if not ask("cpus"):
            log.warning("Warning: the cluster at %s has no worker yet. Waiting for one.", address)
        list(_map(ask, str, [""]))  # a worker with other code is better found before training
        log.info("Joined the Ray cluster at %s, with %d CPU(s).", address, ask("cpus"))
        yield partial(_map, ask)
    finally:
        driver.kill()
        driver.join()
        ours.close()


def _knock(address: str) -> None:
    """Sooner and plainer than Ray about a dead address."""
    try:
        parts = urlsplit(f"//{address}")
        if not (parts.hostname and parts.port and parts.netloc == address and "@" not in address):
            raise ValueError
        socket.create_connection((parts.hostname, parts.port), CONNECT_SECONDS).close()
    except ValueError:
        raise InputError("--cluster must be the HOST:PORT of a Ray cluster's head") from None
    except OSError as error:
        raise UnavailableError(f"no Ray cluster answers at {address}: {error.strerror or error}") from None


def _map(ask: Callable[..., Any], function: Callable[[Any], Any], jobs: Iterable[Any]) -> Iterator[Any]:
    """In order. Only a few jobs wait for each worker, since a job holds a copy of its rows."""
    name = getattr(function, "func", function).__name__.strip("_")  # for `ps` and Ray's dashboard
    waiting = 0
    for job in jobs:
        waiting = ask("submit", name, pickle.dumps((function, job), pickle.HIGHEST_PROTOCOL))
        while waiting > 2 * max(ask("cpus"), 1):
            yield pickle.loads(ask("result"))
            waiting -= 1
    for _ in range(waiting):
        yield pickle.loads(ask("result"))


def _drive(parent: Connection[Any, Any], address: str, ours: str) -> None:
    """Answers each request with what that method of a _Driver gives, or with its error."""
    os.setsid()  # signals are the parent's to act on
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Or Ray would try a port where something else listens for a quarter of an hour.
    os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", "1")
    os.environ.setdefault("RAY_py_gcs_connect_timeout_s", str(CONNECT_SECONDS))
    from ray.exceptions import RayError

    driver = None
    with suppress(EOFError):
        while True:
            method, *arguments = parent.recv()
            try:
                driver = driver or _Driver(address, ours)
                answer = getattr(driver, method)(*arguments)
            except RayError as error:
                cause = getattr(error, "cause", None)
                failure = UnavailableError(f"the Ray cluster at {address}: {error}")
                answer = cause if isinstance(cause, InputError) else failure
            except (InputError, UnavailableError) as error:
                answer = error
            parent.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Driver:
    def __init__(self, address: str, ours: str) -> None:
        import ray

        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError) as error:
            raise UnavailableError(
                f"cannot join a Ray cluster at {address}. That must be its head, and this machine one of "
                f"its nodes, with the same Ray and Python. {error}"
            ) from None

        # Ray sends an inner function's code along, so it also runs where shelfcast is another, or missing.
        def work(job: bytes) -> tuple[str, bytes]:
            try:
                from shelfcast.cluster import release

                theirs = release()
            except ImportError as error:
                theirs = f"no shelfcast of this release ({error})"
            if theirs != ours:
                return f"this machine has {ours}, but the worker on {socket.gethostname()} has {theirs}", b""
            function, argument = pickle.loads(job)
            return "", pickle.dumps(function(argument), pickle.HIGHEST_PROTOCOL)

        self._ray: Any = ray
        self._work, self._tasks = self._ray.remote(max_retries=RETRIES)(work), deque[Any]()

    def cpus(self) -> float:
        return float(self._ray.cluster_resources().get("CPU", 0))

    def submit(self, name: str, job: bytes) -> int:
        """Gives the number of results to be fetched."""
        self._tasks.append(self._work.options(name=name).remote(job))
        return len(self._tasks)

    def result(self) -> bytes:
        """The oldest."""
        mismatch, value = self._ray.get(self._tasks.popleft())
        if mismatch:
            raise InputError(f"--cluster: {mismatch}")
        return bytes(value)
