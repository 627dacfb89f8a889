"""A trained weather network, and its file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import nn

from shelfcast.arrays import Floats
from shelfcast.errors import InputError, blaming
from shelfcast.vision.climate.classes import CLASSES, MODEL_FILE, SHIPPED, squared
from shelfcast.vision.climate.dense import Dense
from shelfcast.vision.climate.pooled import Pooled
from shelfcast.vision.images import Pixels

NETWORKS: dict[str, Callable[[], nn.Module]] = {
    "pooled": Pooled,
    "dense": Dense,
    "dense-local": lambda: Dense(non_local=False),
}


@dataclass
class WeatherReader:
    network: nn.Module
    classes: tuple[str, ...]  # those of CLASSES that it answers with
    device: str = "cpu"

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """The shipped model, or one that `adapt` saved."""
        path = (folder or SHIPPED) / MODEL_FILE
        with blaming(path):
            return cls.from_files({MODEL_FILE: path.read_bytes()}, str(path))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], name: str = MODEL_FILE, cuda: bool = False) -> Self:
        try:
            weights = safetensors.torch.load(files[MODEL_FILE])
            used = weights.pop("classes").tolist()
            classes = tuple(label for label, is_used in zip(CLASSES, used, strict=True) if is_used)
            networks = (build() for build in NETWORKS.values())
            network = next(each for each in networks if each.state_dict().keys() == weights.keys())
            network.load_state_dict(weights)
        except SafetensorError, KeyError, RuntimeError, StopIteration, TypeError, ValueError:
            raise InputError(f"{name}: not a weather model that shelfcast saved") from None
        if not classes or not all(tensor.isfinite().all() for tensor in weights.values()):
            raise InputError(f"{name}: the weights are damaged")
        device = "cuda" if cuda and torch.cuda.is_available() else "cpu"
        return cls(network.to(device), classes, device)

    def save(self, folder: Path) -> None:
        weights = {name: tensor.contiguous() for name, tensor in self.network.state_dict().items()}
        content = safetensors.torch.save(weights | {"classes": mask_of(self.classes)})
        with blaming(folder):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / MODEL_FILE).write_bytes(content)

    @torch.inference_mode()
    def chances(self, frames: Pixels) -> Floats:
        """From `squared` frames, (frames, SIDE, SIDE, 3), to (frames, CLASSES)."""
        scores = self.network.eval()(torch.tensor(frames, device=self.device)).cpu()
        chances: Floats = scores.masked_fill(~mask_of(self.classes), -torch.inf).softmax(1).numpy()
        return chances

    def weather(self, pixels: Pixels) -> str:
        return CLASSES[self.chances(squared(pixels)[None]).argmax()]


def mask_of(classes: tuple[str, ...]) -> torch.Tensor:
    return torch.tensor([label in classes for label in CLASSES])
