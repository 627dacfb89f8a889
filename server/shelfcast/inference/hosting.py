"""Inside Triton: one process runs a shipped vision model and every camera's adaptation of it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from shelfcast.arrays import Floats, Tensors
from shelfcast.errors import InputError
from shelfcast.vision.images import Pixels

MOST_ADAPTED = 32  # in memory; the gateway sends any other again

Files = Mapping[str, bytes]
Run = Callable[[Pixels], Floats]


def packed(files: Files) -> bytes:
    return safetensors.numpy.save({name: np.frombuffer(content, np.uint8) for name, content in files.items()})


class Host:
    def __init__(self, load: Callable[[Files], Run], folder: Path) -> None:
        self._load, self._adapted = load, dict[bytes, Run]()
        self._shipped = load({path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()})

    def execute(self, requests: list[Any], backend: Any) -> list[Any]:
        return [self._respond(request, backend) for request in requests]

    def answer(self, tensors: Tensors) -> Tensors:
        if "digest" not in tensors:
            return {"result": self._shipped(tensors["pixels"])}
        digest = tensors["digest"].tobytes()
        if not (run := self._adapted.pop(digest, None)):
            if "files" not in tensors:
                return {"unknown": tensors["digest"].copy()}
            files = safetensors.numpy.load(tensors["files"].tobytes())
            try:
                run = self._load({name: content.tobytes() for name, content in files.items()})
            except InputError as error:
                return {"refusal": np.frombuffer(str(error).encode(), np.uint8).copy()}
        self._adapted[digest] = run
        if len(self._adapted) > MOST_ADAPTED:
            del self._adapted[next(iter(self._adapted))]
        return {"result": run(tensors["pixels"])}

    def _respond(self, request: Any, backend: Any) -> Any:
        try:
            outputs = self.answer({tensor.name(): tensor.as_numpy() for tensor in request.inputs()})
        except Exception as error:  # its message could quote pixels, and Triton would log that
            failure = backend.TritonError(f"the vision model failed with {type(error).__name__}")
            return backend.InferenceResponse([], failure)
        return backend.InferenceResponse(
            [backend.Tensor(name, np.ascontiguousarray(array)) for name, array in outputs.items()]
        )
