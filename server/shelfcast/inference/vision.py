"""The vision models in Triton, from the gateway's side. Neither is loaded before its first frame."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
import safetensors.numpy

from shelfcast.arrays import Floats, Tensors
from shelfcast.errors import InputError
from shelfcast.inference.repository import vision_bundle
from shelfcast.inference.triton import Triton
from shelfcast.vision.climate.classes import CLASSES, SIDE, squared
from shelfcast.vision.images import Pixels

MOST_FILES, MOST_MODEL_BYTES = 10, 50 << 20


def packed(files: Mapping[str, bytes]) -> bytes:
    """As `backend.hosting` unpacks them."""
    return safetensors.numpy.save({name: np.frombuffer(content, np.uint8) for name, content in files.items()})


@dataclass(frozen=True)
class Adapted:
    """A camera's own model. Its content is read only when Triton lacks it."""

    digest: str
    content_of: Callable[[str], bytes]

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> Adapted:
        if len(files) > MOST_FILES or sum(map(len, files.values())) > MOST_MODEL_BYTES:
            raise InputError(f"model_files: at most {MOST_FILES} files and {MOST_MODEL_BYTES >> 20} MiB")
        if not all(name.replace(".", "").isalnum() for name in files):
            raise InputError("model_files: the names must be those that `shelfcast adapt` gave")
        content = packed(files)
        return cls(hashlib.sha256(content).hexdigest(), lambda _: content)


class Vision:
    def __init__(self, triton: Triton) -> None:
        self._triton, self._bundle = triton, cache(vision_bundle)

    def maps(self, pixels: Pixels, model: Adapted | None = None) -> Floats:
        """As `Counter.maps`."""
        return self._run("counting", pixels, model)

    def weather(self, pixels: Pixels, model: Adapted | None = None) -> str:
        return CLASSES[self._run("climate", squared(pixels), model).argmax()]

    def try_out(self, entry: str, model: Adapted) -> None:
        """Refuse files that are no such model."""
        self._run(entry, np.zeros((SIDE, SIDE, 3), np.uint8), model)

    def _run(self, entry: str, pixels: Pixels, model: Adapted | None) -> Floats:
        bundle = self._bundle(entry)
        tensors: Tensors = {"pixels": pixels}
        if model:
            tensors["digest"] = np.frombuffer(model.digest.encode(), np.uint8)
        answer = self._triton.run(bundle, tensors)
        if model and "unknown" in answer:
            content = np.frombuffer(model.content_of(model.digest), np.uint8)
            answer = self._triton.run(bundle, tensors | {"files": content})
        if "refusal" in answer:
            raise InputError(f"model_files: {answer['refusal'].tobytes().decode()}")
        return answer["result"]
