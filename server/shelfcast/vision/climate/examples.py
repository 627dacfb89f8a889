"""Labelled frames from a folder, and varied views of them."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from shelfcast.errors import InputError
from shelfcast.vision.climate.classes import CLASSES, SKIES, VERDICTS, squared
from shelfcast.vision.climate.reader import WeatherReader
from shelfcast.vision.images import images_in, read_image

log = logging.getLogger(__name__)

MOST_FRAMES = 10_000
HELD_OUT_EVERY = 5


@dataclass(frozen=True)
class Examples:
    frames: Tensor  # (frames, SIDE, SIDE, 3)
    labels: Tensor  # (frames,): positions in CLASSES
    classes: tuple[str, ...]  # SKIES or VERDICTS

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Tensor) -> Examples:
        return Examples(self.frames[rows], self.labels[rows], self.classes)

    def in_grey(self) -> Examples:
        """As a monochrome camera would see them."""
        grey = (self.frames.float() @ torch.tensor([[0.299], [0.587], [0.114]])).round().byte()
        return Examples(grey.repeat(1, 1, 1, 3), self.labels, self.classes)

    def held_out(self, seed: int) -> Tensor:
        """Flags a fifth of each class."""
        order = torch.randperm(len(self), generator=torch.Generator().manual_seed(seed))
        rank = functional.one_hot(self.labels[order]).cumsum(0).gather(1, self.labels[order, None])[:, 0]
        return (rank % HELD_OUT_EVERY == 0)[order.argsort()]

    def accuracy(self, reader: WeatherReader) -> float:
        chances = np.concatenate([reader.chances(part.numpy()) for part in torch.split(self.frames, 16)])
        return float((chances.argmax(1) == self.labels.numpy()).mean())


def read_examples(folder: Path) -> Examples:
    """Each image's folder is its class. One that cannot be read is reported, and left out."""
    paths = images_in(folder)
    layout = f"folders named {', '.join(SKIES)}, or else {' and '.join(VERDICTS)}"
    if len(paths) > MOST_FRAMES:
        raise InputError(f"{folder} has {len(paths):,} images, and may have {MOST_FRAMES:,}")
    classes = VERDICTS if paths and paths[0].parent.name.lower() in VERDICTS else SKIES
    frames, labels = [], []
    for path in paths:
        if (label := path.parent.name.lower()) not in classes:
            raise InputError(f"{path}: the images must be in {layout}")
        try:
            frames.append(squared(read_image(path)))
            labels.append(CLASSES.index(label))
        except InputError as error:
            log.warning("Left out %s", error)
    if len(set(labels)) < 2:
        raise InputError(f"{folder} must have images in at least two {layout}")
    return Examples(torch.from_numpy(np.stack(frames)), torch.tensor(labels), classes)


def varied(frames: Tensor, side: int, dice: torch.Generator) -> Tensor:
    """Each frame cropped, mirrored and exposed at random, shape (frames, side, side, 3)."""

    def uniform(low: float, high: float, *shape: int) -> Tensor:
        return torch.empty(len(frames), *shape).uniform_(low, high, generator=dice)

    size = uniform(0.65, 1, 2)
    shift = (1 - size) * uniform(-1, 1, 2)
    size[:, 0] *= uniform(-1, 1).sign()
    crops = torch.cat([size.diag_embed(), shift[:, :, None]], 2)
    grid = functional.affine_grid(crops, [len(frames), 3, side, side], align_corners=False)
    views = functional.grid_sample(frames.movedim(-1, 1).float(), grid, "bilinear", "border", False)
    return (views.movedim(1, -1) * uniform(0.85, 1.15, 1, 1, 1)).clamp(0, 255).contiguous()
