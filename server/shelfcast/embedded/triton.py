"""The Triton server from NVIDIA's wheel, on a private Unix socket."""

import os
import shutil
import socket
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from shelfcast.embedded.child import Child
from shelfcast.embedded.home import Home
from shelfcast.errors import InputError


def embedded_triton(home: Home) -> Child:
    """The server, not yet started. It starts empty and gets its models like any other Triton."""
    wheel = find_spec("pytriton")
    if not wheel or not wheel.origin:
        raise InputError("Triton is only bundled on Linux; give --triton HOST:PORT")
    server = Path(wheel.origin).parent / "tritonserver"
    folder = home.run  # Triton passes the backend's path to a shell unquoted, so it must be a plain one
    _lay_out(folder, server, home.folder)
    # Whoever can reach Triton can make it run code, so not even loopback will do. It appends the port.
    path = folder / "triton"
    command = [
        str(server / "bin" / "tritonserver"),
        f"--model-repository={folder / 'models'}",
        f"--backend-directory={folder / 'backends'}",
        "--model-control-mode=explicit",
        "--allow-http=false",
        "--allow-metrics=false",
        f"--grpc-address=unix:{path}",
        "--grpc-port=8001",
        "--exit-timeout-secs=10",
    ]
    libraries = [sysconfig.get_config_var("LIBDIR"), str(server.parents[1] / "nvidia_pytriton.libs")]
    environment = os.environ | {
        "PATH": _prepend("PATH", str(Path(sys.executable).parent)),
        "LD_LIBRARY_PATH": _prepend("LD_LIBRARY_PATH", *libraries),
    }
    return Child(
        "triton", home.folder, f"unix:{path}:8001", command, lambda: _accepts(f"{path}:8001"), environment
    )


def _lay_out(folder: Path, server: Path, home: Path) -> None:
    """Gather the Python backend, with the stub for this Python, where Triton expects it."""
    # Triton changes the stub's permissions, so it gets a copy; in the home, since /tmp may be noexec.
    stub = home / "triton_python_backend_stub"
    stub.unlink(missing_ok=True)
    shutil.copy(server / "python_backend_stubs" / sysconfig.get_python_version() / stub.name, stub)
    (folder / "models").mkdir()
    backend = folder / "backends" / "python"
    backend.mkdir(parents=True)
    for source in (
        server / "backends" / "python" / "libtriton_python.so",
        server / "backends" / "python" / "triton_python_backend_utils.py",
        stub,
    ):
        (backend / source.name).symlink_to(source)


def _prepend(variable: str, *folders: str) -> str:
    return os.pathsep.join(filter(None, [*folders, os.environ.get(variable)]))


def _accepts(path: str) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        return connection.connect_ex(path) == 0
