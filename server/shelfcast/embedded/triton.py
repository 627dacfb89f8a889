"""The Triton server that hatch_build.py put in the wheel."""

import os
import socket
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

from shelfcast.embedded.child import Child
from shelfcast.embedded.home import Home
from shelfcast.errors import InputError


def embedded_triton(home: Home) -> Child:
    """Not yet started. Whoever can reach it can make it run code, so not even loopback will do."""
    path = f"{home.run / 'triton'}:8001"
    address = f"unix:{path}"
    command = triton_command(address)
    return Child("triton", home.folder, address, command, lambda: _accepts(path), triton_environment())


def triton_command(address: str, metrics: str | None = None) -> list[str]:
    """It starts empty, and gets its models over the load API."""
    bundled = find_spec("shelfcast_triton")
    if not bundled or not bundled.submodule_search_locations:
        raise InputError("Triton runs on Linux alone; give --triton HOST:PORT")
    folder = Path(bundled.submodule_search_locations[0])
    return [
        str(folder / "bin" / "tritonserver"),
        f"--backend-directory={folder / 'backends'}",
        f"--model-repository={folder / 'bin'}",  # it insists on one, and this has no models
        "--model-control-mode=explicit",
        "--exit-timeout-secs=10",
        "--allow-http=false",
        *_listening("grpc", address),
        *(_listening("metrics", metrics) if metrics else ["--allow-metrics=false"]),
    ]


def triton_environment() -> dict[str, str]:
    """For the backend, which runs this Python inside Triton."""
    built_in, version = sysconfig.get_config_vars("LIBDIR", "LDVERSION")
    library = f"libpython{version}.so.1.0"
    # A Python that was copied or unpacked still names the folder that it was built for.
    places = [Path(sys.base_prefix, "lib"), Path(built_in)]
    if not (folder := next((str(each) for each in places if (each / library).exists()), None)):
        raise InputError(f"Triton needs {library}: install libpython{version}, or use a Python that has it")
    environment = os.environ | {"PYTHONEXECUTABLE": sys.executable, "LC_ALL": "C.UTF-8"}
    for name, first in {"LD_LIBRARY_PATH": folder, "LD_PRELOAD": library}.items():
        environment[name] = os.pathsep.join(filter(None, [first, os.environ.get(name)]))
    return environment


def _listening(protocol: str, address: str) -> list[str]:
    """Triton appends the port to a socket's path too."""
    host, _, port = address.rpartition(":")
    if not (host and port.isascii() and port.isdigit() and 0 < int(port) < 1 << 16) or "://" in host:
        raise InputError(f"{address} is not HOST:PORT, or unix:PATH:PORT")
    return [f"--{protocol}-address={host}", f"--{protocol}-port={port}"]


def require_free(address: str) -> None:
    """Whatever is wrong with an address, Triton says that it is in use. A socket that is, it takes over."""
    host, _, port = address.rpartition(":")
    try:
        if host.startswith("unix:"):
            path = address.removeprefix("unix:")
            TemporaryFile(dir=Path(path).parent).close()
            if _accepts(path):
                raise OSError("Address already in use")
        else:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            socket.create_server((host.strip("[]"), int(port)), family=family).close()
    except OSError as error:
        raise InputError(f"cannot listen on {address}: {error.strerror or error}") from None


def _accepts(path: str) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        return connection.connect_ex(path) == 0
