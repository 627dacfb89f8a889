"""`serve` and `demo` as an operator runs them, each with a PostgreSQL and a Triton of its own."""

import re
import socket
import subprocess
from contextlib import contextmanager

import psutil

from tests.serving import SHELFCAST, STEPS, eventually
from tests.shops import AS_OF

OPTIONS = ["--as-of", str(AS_OF), "--steps", str(STEPS)]
SERVING = r"Serving on ([\d.:]+)"


@contextmanager
def started(log, *arguments, until=SERVING, prefix=()):
    """Yields the process, with its `address` and its `log` so far."""
    command = [*prefix, SHELFCAST, *map(str, arguments)]
    with log.open("w") as sink, subprocess.Popen(command, stdout=sink, stderr=sink) as process:
        try:
            eventually(lambda: re.search(until, log.read_text()) or process.poll() is not None, 600)
            assert process.poll() is None, log.read_text()
            process.address, process.log = re.search(until, log.read_text())[1], log.read_text()
            yield process
        finally:
            process.terminate()


def service(folder, *more, **how):
    """Its home and its log lie beside the folder."""
    place = ["--home", folder.parent / "home", "--port", 0]
    return started(folder.parent / "serve.log", "serve", folder, *place, *OPTIONS, *more, **how)


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


def alive(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(lives, processes))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
