"""One Triton model runs a shipped vision model and every camera's adaptation of it."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy

from shelfcast.arrays import Floats, Tensors
from shelfcast.errors import InputError
from shelfcast.vision.images import Pixels

MOST_ADAPTED = 32  # in memory; the gateway sends any other again

type Files = Mapping[str, bytes]
type Run = Callable[[Pixels], Floats]


def vision_threads() -> int:
    """Half the cores. The rest are for predictions."""
    return max((os.process_cpu_count() or 1) // 2, 1)


class Host:
    def __init__(self, load: Callable[[Files], Run], folder: Path) -> None:
        self._load, self._adapted = load, dict[bytes, Run]()
        self._shipped = load({path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()})

    def __call__(self, requests: Sequence[Tensors]) -> list[Tensors]:
        try:
            return [self.answer(tensors) for tensors in requests]
        except Exception as error:  # its message could quote pixels, and Triton would log that
            raise RuntimeError(f"the vision model failed with {type(error).__name__}") from None

    def answer(self, tensors: Tensors) -> Tensors:
        if "digest" not in tensors:
            return {"result": self._shipped(tensors["pixels"])}
        digest = tensors["digest"].tobytes()
        if not (run := self._adapted.pop(digest, None)):
            if "files" not in tensors:
                return {"unknown": tensors["digest"]}
            files = safetensors.numpy.load(tensors["files"].tobytes())
            try:
                run = self._load({name: content.tobytes() for name, content in files.items()})
            except InputError as error:
                return {"refusal": np.frombuffer(str(error).encode(), np.uint8)}
        self._adapted[digest] = run
        if len(self._adapted) > MOST_ADAPTED:
            del self._adapted[next(iter(self._adapted))]
        return {"result": run(tensors["pixels"])}
