"""The process of one instance of a model: `python -m ... SOCKET FOLDER [GPU]`. It ends with its socket.

A model.py has one function, `load(folder, cuda)`. It returns another, from requests' inputs to outputs.
"""

import os
import runpy
import select
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path

import numpy as np

from shelfcast.arrays import Tensors
from shelfcast.inference.backend.wire import ModelError, Raw, receive, send

_DATA_TYPES = dict(enumerate(map(np.dtype, "?BHILbhilefd"), start=1))  # in the order of Triton's enum
_CODES = {dtype: code for code, dtype in _DATA_TYPES.items()}

type Run = Callable[[Sequence[Tensors]], Sequence[Tensors]]


def work(line: BufferedIOBase, folder: Path, gpu: int | None) -> None:
    try:
        run: Run = runpy.run_path(str(folder / "model.py"))["load"](folder, gpu is not None and _choose(gpu))
    except Exception as error:
        return send(line, _logged(error))
    send(line, "ready")
    while True:
        send(line, _answer(run, receive(line)))


def _choose(gpu: int) -> bool:
    """Whether torch can use that GPU. It then becomes torch's."""
    import torch

    if available := torch.cuda.is_available():
        torch.cuda.set_device(gpu)
    return available


def _answer(run: Run, requests: list[dict[str, Raw]]) -> list[dict[str, Raw]] | ModelError:
    try:
        return list(map(_raw, run(list(map(_arrays, requests)))))
    except Exception as error:
        return _logged(error)


def _arrays(tensors: dict[str, Raw]) -> Tensors:
    return {
        name: np.frombuffer(each.content, _DATA_TYPES[each.data_type]).reshape(each.shape)
        for name, each in tensors.items()
    }


def _raw(tensors: Tensors) -> dict[str, Raw]:
    return {name: Raw(_CODES[each.dtype], each.shape, each.tobytes()) for name, each in tensors.items()}


def _logged(error: Exception) -> ModelError:
    traceback.print_exception(error)
    return ModelError(f"{type(error).__name__}: {error}")


def _end_with(descriptor: int) -> None:
    """Even in the middle of a call."""
    watch = select.poll()
    watch.register(descriptor, select.POLLRDHUP)
    watch.poll()
    os._exit(0)


if __name__ == "__main__":
    descriptor, folder, *gpu = sys.argv[1:]
    threading.Thread(target=_end_with, args=[int(descriptor)], daemon=True).start()
    with suppress(EOFError, ConnectionError), socket.socket(fileno=int(descriptor)).makefile("rwb") as line:
        work(line, Path(folder), int(gpu[0]) if gpu else None)
