"""A `map` that runs on a Ray cluster. Ray runs a task again if its worker is lost."""

import copyreg
import hashlib
import logging
import os
import pickle
import socket
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import metadata
from importlib.util import find_spec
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
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Or Ray would try a port where something else listens for a quarter of an hour.
    os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", "1")
    os.environ.setdefault("RAY_py_gcs_connect_timeout_s", str(CONNECT_SECONDS))
    import ray

    try:
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError) as error:
            raise UnavailableError(
                f"cannot join a Ray cluster at {address}. That must be its head, and this machine one of "
                f"its nodes, with the same Ray and Python. {error}"
            ) from None
        if not _cpus():
            log.warning("Warning: the cluster at %s has no worker yet. Waiting for one.", address)
        list(_map(str, [""]))  # a worker with other code is better found before training
        yield _map
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", None)
        if isinstance(cause, InputError):
            raise cause from None
        raise UnavailableError(f"the Ray cluster at {address}: {error}") from None
    finally:
        ray.shutdown()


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


def _cpus() -> float:
    import ray

    return float(ray.cluster_resources().get("CPU", 0))  # type: ignore[no-untyped-call]


def _map(function: Callable[[Any], Any], jobs: Iterable[Any]) -> Iterator[Any]:
    """In order. Only a few jobs wait for each worker, since a job holds a copy of its rows."""
    import ray

    ours = release()

    # Ray sends an inner function's code along, so this one also runs where shelfcast is another, or missing.
    def work(job: bytes) -> tuple[str, Any]:
        try:
            from shelfcast.cluster import release

            theirs = release()
        except ImportError as error:
            theirs = f"no shelfcast of this release ({error})"
        if theirs != ours:
            return f"the worker on {socket.gethostname()} has {theirs}", None
        function, argument = pickle.loads(job)
        return "", function(argument)

    def result(task: Any) -> Any:
        mismatch, value = ray.get(task)
        if mismatch:
            raise InputError(f"--cluster: this machine has {ours}, but {mismatch}")
        return value

    name = getattr(function, "func", function).__name__.strip("_")  # for `ps` and Ray's dashboard
    remote, tasks = ray.remote(max_retries=RETRIES)(work).options(name=name), deque[Any]()
    for job in jobs:
        tasks.append(remote.remote(pickle.dumps((function, job), pickle.HIGHEST_PROTOCOL)))
        while len(tasks) > 2 * max(_cpus(), 1):
            yield result(tasks.popleft())
    while tasks:
        yield result(tasks.popleft())
