"""On Linux, adds the folder `shelfcast_triton` to the wheel: NVIDIA's Triton server, and our backend for it.

NVIDIA's wheel cannot be a dependency: it demands NumPy 1, for a Python backend that ends at Python 3.13.
"""

import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from cffi import FFI
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NVIDIA_WHEEL = "nvidia-pytriton==0.7.0"  # Triton 2.51

_ENTRY_POINTS = """
    void *TRITONBACKEND_ModelInstanceInitialize(uintptr_t instance);
    void *TRITONBACKEND_ModelInstanceExecute(uintptr_t instance, uintptr_t *requests, uint32_t count);
    void *TRITONBACKEND_ModelInstanceFinalize(uintptr_t instance);
"""
# Had Python failed to start, each entry point would return null, which Triton takes for success.
_START = """
    void *TRITONSERVER_ErrorNew(int code, const char *message);
    void *TRITONBACKEND_Initialize(void *backend) {
        return cffi_start_python() ? TRITONSERVER_ErrorNew(1, "Python did not start; see Triton's log") : 0;
    }
"""
_CONNECT = """
    from _shelfcast_backend import ffi
    from shelfcast.inference.backend.instances import connect
    connect(ffi)
"""


class TritonHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sys.platform != "linux":
            return
        self._scratch = TemporaryDirectory()
        scratch = Path(self._scratch.name)
        triton = scratch / "shelfcast_triton"
        download = ["pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", NVIDIA_WHEEL]
        subprocess.run([sys.executable, "-m", *download], cwd=scratch, check=True)
        unpack_server(next(scratch.glob("*.whl")), triton)
        compile_backend(scratch / "backend.c", triton)
        build_data["force_include"][str(triton)] = triton.name
        build_data.update(pure_python=False, infer_tag=True)


def unpack_server(wheel: Path, triton: Path) -> None:
    with ZipFile(wheel) as archive:
        for pattern, folder in [
            ("pytriton/tritonserver/bin/*", triton / "bin"),
            ("nvidia_pytriton.libs/*", triton / "lib"),
            ("*.dist-info/licenses/*", triton),
        ]:
            folder.mkdir(parents=True, exist_ok=True)
            for name in map(Path, archive.namelist()):
                if name.match(pattern) and not name.match("libpython*"):
                    (folder / name.name).write_bytes(archive.read(str(name)))
    (triton / "bin" / "tritonserver").chmod(0o755)


def compile_backend(source: Path, triton: Path) -> None:
    """A library that starts Python inside Triton and passes each call on. All else is in the package."""
    ffi = FFI()
    ffi.embedding_api(_ENTRY_POINTS)
    ffi.set_source("_shelfcast_backend", _START)
    ffi.embedding_init_code(_CONNECT)
    ffi.emit_c_code(str(source))
    library = triton / "backends" / "shelfcast" / "libtriton_shelfcast.so"
    library.parent.mkdir(parents=True)
    # Triton closes a backend with its last model, and Python cannot be unloaded.
    flags = ["-shared", "-fPIC", "-O2", "-Wl,-z,nodelete", f"-I{sysconfig.get_path('include')}"]
    subprocess.run(["cc", *flags, source, "-o", library], check=True)
