"""A dense network of separable 3D convolutions with a non-local block, which reads a day's three frames."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from shelfcast.vision.backbone import normalised
from shelfcast.vision.climate.classes import CLASSES

CLIP, CLIP_SIDE = 3, 64
BLOCKS, LAYERS, GROWTH, WIDTH = 3, 2, 16, 32


class DenseLayer(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.new = nn.Sequential(
            nn.BatchNorm3d(inputs),
            nn.Conv3d(inputs, inputs, 3, padding=1, groups=inputs, bias=False),
            nn.Conv3d(inputs, GROWTH, 1),
            nn.ReLU(),
        )

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([features, self.new(features)], 1)


class NonLocal(nn.Module):
    """Every place in every frame attends to all the others. It starts as the identity."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.embed, self.out = nn.Linear(width, 3 * width // 2), nn.Linear(width // 2, width, bias=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, features: Tensor) -> Tensor:
        places = features.movedim(1, -1)
        query, key, value = self.embed(places.flatten(1, 3))[:, None].chunk(3, -1)
        gathered: Tensor = self.out(functional.scaled_dot_product_attention(query, key, value))
        return features + gathered.reshape(places.shape).movedim(-1, 1)


class Dense(nn.Module):
    def __init__(self, non_local: bool = True) -> None:
        super().__init__()
        layers: list[nn.Module] = [nn.Conv3d(3, WIDTH, (1, 4, 4), (1, 4, 4))]
        width = WIDTH
        for block in range(BLOCKS):
            layers += [DenseLayer(width + GROWTH * layer) for layer in range(LAYERS)]
            width += GROWTH * LAYERS
            layers += [nn.Conv3d(width, width, 1), nn.MaxPool3d(2, ceil_mode=True)]
            if block == 0:
                layers.append(NonLocal(width) if non_local else nn.Identity())
        self.layers = nn.Sequential(*layers, nn.BatchNorm3d(width), nn.ReLU())
        self.head = nn.Linear(width, len(CLASSES))

    def forward(self, pixels: Tensor) -> Tensor:
        """From clips (days, CLIP, height, width, 3) to scores, (days, CLASSES).

        Single frames, (frames, height, width, 3), each stand for a whole day.
        """
        frames = normalised(pixels.flatten(0, -4))
        frames = functional.interpolate(frames, (CLIP_SIDE, CLIP_SIDE), mode="area")
        clips = torch.unflatten(frames, 0, (len(pixels), -1)).transpose(1, 2).expand(-1, -1, CLIP, -1, -1)
        features = self.layers(clips.contiguous(memory_format=torch.channels_last_3d))
        scores: Tensor = self.head(features.mean((2, 3, 4)))
        return scores
