"""The default network: a linear layer on statistics of a frozen, pretrained 2D backbone."""

from functools import cache

import safetensors.torch
import torch
from torch import Tensor, nn

from shelfcast.vision.backbone import WIDTHS, Backbone, normalised
from shelfcast.vision.climate.classes import CLASSES, SHIPPED

BACKBONE_FILE = SHIPPED / "backbone.safetensors"
FEATURES = 4 * sum(WIDTHS)
GREYEST = 3  # levels between channels, which rounding can leave in a monochrome frame


class Pooled(nn.Module):
    """Only the linear layers are its own: every such network shares one backbone.

    Monochrome frames, as of a camera in night mode, have a layer to themselves. The other goes by colour.
    """

    def __init__(self) -> None:
        super().__init__()
        self.colour, self.grey = (nn.Linear(FEATURES, len(CLASSES)) for _ in range(2))

    def forward(self, pixels: Tensor) -> Tensor:
        """From (frames, SIDE, SIDE, 3) to scores, (frames, CLASSES)."""
        features = statistics(pixels)
        return torch.where(is_grey(pixels)[:, None], self.grey(features), self.colour(features))


def is_grey(pixels: Tensor) -> Tensor:
    return (pixels.amax(3) - pixels.amin(3)).amax((1, 2)) <= GREYEST


@torch.no_grad()
def statistics(pixels: Tensor) -> Tensor:
    """Each channel's mean, spread, peak, and mean over the sky's half, shape (frames, FEATURES).

    The early stages count too, since weather is colour and texture more than objects.
    """
    parts = []
    for maps in _backbone(pixels.device)(normalised(pixels)):
        sky = maps[:, :, : maps.shape[2] // 2]
        mean = maps.mean((2, 3))
        spread = (maps - mean[:, :, None, None]).square().mean((2, 3)).sqrt()
        parts += [mean, spread, maps.amax((2, 3)), sky.mean((2, 3))]
    return torch.cat(parts, 1).sqrt()


@cache
def _backbone(device: torch.device) -> Backbone:
    backbone = Backbone()
    backbone.load_state_dict(safetensors.torch.load_file(BACKBONE_FILE))
    return backbone.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]


def download_backbone() -> None:
    backbone = Backbone()
    backbone.load_pretrained()
    BACKBONE_FILE.write_bytes(safetensors.torch.save(backbone.half().state_dict()))
