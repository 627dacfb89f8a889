"""Loads, runs and unloads the instances of the models, when Triton asks.

A model.py has one function, `load(folder, cuda)`. It returns another, from requests' inputs to their outputs.
"""

import gc
import logging
import runpy
import threading
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic_ns
from typing import Any

from shelfcast.arrays import Tensors
from shelfcast.inference.backend import api

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Instance:
    run: Callable[[Sequence[Tensors]], Sequence[Tensors]]
    gpu: int | None
    batched: bool


_instances: dict[int, Instance] = {}
_loading = threading.Lock()  # two threads that import torch at once can each see half of it


def connect(ffi: Any) -> None:
    """Fill in the entry points that hatch_build.py compiled. What one raises becomes Triton's error."""

    def as_error(_kind: object, error: BaseException, _traceback: object) -> object:
        return ffi.cast("void *", api.new_error(_logged(error)))

    def entry_point(name: str, work: Callable[..., None]) -> None:
        define = ffi.def_extern(f"TRITONBACKEND_ModelInstance{name}", onerror=as_error)
        define(lambda *arguments: work(*arguments) or ffi.NULL)

    entry_point("Initialize", _load)
    entry_point("Execute", lambda address, requests, count: _execute(address, ffi.unpack(requests, count)))
    entry_point("Finalize", _unload)


def _load(address: int) -> None:
    folder, gpu = api.folder_of(address), api.gpu_of(address)
    with _loading:
        cuda = _choose(gpu)
        run = runpy.run_path(str(folder / "model.py"))["load"](folder, cuda)
    _instances[address] = Instance(run, gpu if cuda else None, api.config_of(address)["max_batch_size"] > 0)


def _unload(address: int) -> None:
    _instances.pop(address, None)  # Triton also finalises one that failed to load
    gc.collect()


def _choose(gpu: int | None) -> bool:
    """Whether torch can use that GPU. It then becomes this thread's."""
    if gpu is None:
        return False
    import torch

    if available := torch.cuda.is_available():
        torch.cuda.set_device(gpu)
    return available


def _execute(address: int, requests: list[int]) -> None:
    """After an error Triton would answer and release every request itself, so none is raised from here on."""
    instance, times, failure = _instances[address], [monotonic_ns()], None
    responses = [api.new_response(request) for request in requests]
    try:
        _choose(instance.gpu)
        inputs = [api.inputs_of(request) for request in requests]
        times.append(monotonic_ns())
        outputs = instance.run(inputs)
        times.append(monotonic_ns())
        for response, tensors in zip(responses, outputs, strict=True):
            for name, tensor in tensors.items():
                api.add_output(response, name, tensor)
        times.append(monotonic_ns())
        size = sum(len(next(iter(each.values()))) for each in inputs) if instance.batched else 1
        api.report_batch(address, size, times)
    except BaseException as error:
        failure = _logged(error)
        times += [monotonic_ns()] * (4 - len(times))
    for request, response in zip(requests, responses, strict=True):
        try:
            api.report_request(address, request, not failure, times)
            api.send(response, failure)
            api.release(request)
        except RuntimeError:
            log.exception("Triton did not take an answer")


def _logged(error: BaseException) -> str:
    log.error("A model failed", exc_info=error)
    return traceback.format_exception_only(error)[-1].strip()
