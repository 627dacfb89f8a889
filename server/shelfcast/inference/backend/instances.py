"""Starts, calls and stops a worker for each instance of a model, when Triton asks."""

import fcntl
import os
import socket
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic_ns
from typing import Any

from shelfcast.inference.backend import api
from shelfcast.inference.backend.wire import ModelError, Raw, receive, send

_BUFFER_BYTES = 4 << 20  # fewer turns for a large batch; the kernel may allow less
_SILENT_SECONDS = 300  # a worker that says nothing for longer has hung, and no caller waits so long


class Instance:
    def __init__(self, address: int) -> None:
        self.batched = api.config_of(address)["max_batch_size"] > 0
        folder, gpu = api.folder_of(address), api.gpu_of(address)
        self._arguments = [str(folder), *([] if gpu is None else [str(gpu)])]
        self._start()
        # A new worker reads the folder again. It lies in /tmp, where systemd spares only what is locked.
        self._lock = os.open(folder.parent, os.O_RDONLY)
        fcntl.flock(self._lock, fcntl.LOCK_SH)

    def run(self, requests: list[dict[str, Raw]]) -> list[dict[str, Raw]]:
        if self._worker.poll() is not None:
            self._stop()
            self._start()
        with self._talking():
            send(self._line, requests)
            answers: list[dict[str, Raw]] = receive(self._line)
        return answers

    def close(self) -> None:
        self._stop()
        os.close(self._lock)

    def _stop(self) -> None:
        self._worker.kill()  # it has nothing to save
        self._worker.wait()
        with suppress(OSError):
            self._line.close()

    def _start(self) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.settimeout(_SILENT_SECONDS)
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
            worker = [sys.executable, "-P", "-m", "shelfcast.inference.backend.worker", str(theirs.fileno())]
            # In a group of its own, Ctrl-C does not reach it while Triton finishes its calls.
            self._worker = subprocess.Popen(
                [*worker, *self._arguments], pass_fds=[theirs.fileno()], process_group=0
            )
            self._line = ours.makefile("rwb")
        try:
            with self._talking():
                receive(self._line)
        except ModelError:
            self._stop()
            raise

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except ModelError:
            raise
        except Exception as error:
            self._stop()  # or the rest of this answer would be taken for the next
            raise ModelError(f"the model's process ended with status {self._worker.returncode}") from error


_instances: dict[int, Instance] = {}


def connect(ffi: Any) -> None:
    """Fill in the entry points that hatch_build.py compiled. What one raises becomes Triton's error."""
    os.environ["LD_PRELOAD"] = os.environ["LD_PRELOAD"].partition(os.pathsep)[2]  # workers have a Python

    def as_error(_kind: object, error: BaseException, _traceback: object) -> object:
        return ffi.cast("void *", api.new_error(_told(error)))

    def entry_point(name: str, work: Callable[..., None]) -> None:
        @ffi.def_extern(f"TRITONBACKEND_ModelInstance{name}", onerror=as_error)  # type: ignore[untyped-decorator]
        def _(*arguments: object) -> object:
            work(*arguments)
            return ffi.NULL

    entry_point("Initialize", _load)
    entry_point("Execute", lambda address, requests, count: _execute(address, ffi.unpack(requests, count)))
    entry_point("Finalize", _unload)


def _load(address: int) -> None:
    _instances[address] = Instance(address)


def _unload(address: int) -> None:
    if instance := _instances.pop(address, None):  # Triton also finalises one that failed to load
        instance.close()


def _execute(address: int, requests: list[int]) -> None:
    """After an error Triton would answer and release every request itself, so none is raised once one is."""
    instance, times, failure = _instances[address], [monotonic_ns()], None
    responses = [api.new_response(request) for request in requests]
    try:
        inputs = [api.inputs_of(request) for request in requests]
        times.append(monotonic_ns())
        outputs = instance.run(inputs)
        times.append(monotonic_ns())
        for response, tensors in zip(responses, outputs, strict=True):
            for name, tensor in tensors.items():
                api.add_output(response, name, tensor)
        times.append(monotonic_ns())
        size = sum(next(iter(each.values())).shape[0] for each in inputs) if instance.batched else 1
        api.report_batch(address, size, times)
    except Exception as error:
        failure = _told(error)
        times += [monotonic_ns()] * (4 - len(times))
    for request, response in zip(requests, responses, strict=True):
        try:
            api.report_request(address, request, not failure, times)
            api.send(response, failure)
            api.release(request)
        except RuntimeError:
            traceback.print_exc()


def _told(error: BaseException) -> str:
    """Triton's log has it, and its caller gets the last line."""
    traceback.print_exception(error)
    return str(error) or type(error).__name__
