"""What Triton and a worker say to each other."""

import pickle
from io import BufferedIOBase
from typing import Any, NamedTuple


class Raw(NamedTuple):
    """A tensor, without NumPy."""

    data_type: int  # a TRITONSERVER_DataType
    shape: tuple[int, ...]
    content: bytes | bytearray


class ModelError(Exception):
    """Sent in place of an answer."""


def send(line: BufferedIOBase, message: object) -> None:
    pickle.dump(message, line)
    line.flush()


def receive(line: BufferedIOBase) -> Any:
    if isinstance(message := pickle.load(line), ModelError):
        raise message
    return message
