"""The default network: a linear layer on statistics of a frozen, pretrained 2D backbone."""

from functools import cache

import safetensors.torch
import torch
from torch import Tensor, nn

from shelfcast.vision.backbone import WIDTHS, Backbone, normalised
from shelfcast.vision.climate.classes import CLASSES, SHIPPED

BACKBONE_FILE = SHIPPED / "backbone.safetensors"
FEATURES = 4 * sum(WIDTHS)


class Pooled(nn.Module):
    """Only the linear layer is its own: every such network shares one backbone."""

    def __init__(self) -> None:
        super().__init__()
        self.head = nn.Linear(FEATURES, len(CLASSES))

    def forward(self, pixels: Tensor) -> Tensor:
        """From (frames, SIDE, SIDE, 3) to scores, (frames, CLASSES)."""
        scores: Tensor = self.head(statistics(pixels))
        return scores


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
