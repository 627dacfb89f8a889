"""ResNet-18, pretrained on ImageNet, with its batch norms folded into its convolutions."""

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from shelfcast.vision.images import MEAN, SPREAD

REPOSITORY = "timm/resnet18.a1_in1k"
WIDTHS = (64, 128, 256, 512)  # channels of the stages, at strides 4, 8, 16 and 32


def normalised(pixels: Tensor) -> Tensor:
    """From (frames, height, width, 3) in 0..255 to what the backbone takes, (frames, 3, height, width)."""
    mean, spread = torch.tensor([MEAN, SPREAD], device=pixels.device)
    return ((pixels.float() - mean) / spread).permute(0, 3, 1, 2)


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        halves = inputs != outputs
        self.conv1 = nn.Conv2d(inputs, outputs, 3, 2 if halves else 1, 1)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1)
        self.downsample = nn.Conv2d(inputs, outputs, 1, 2) if halves else nn.Identity()

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(self.conv2(functional.relu_(self.conv1(features))) + self.downsample(features))


class Backbone(nn.Module):
    def __init__(self, stages: int = 4) -> None:
        super().__init__()
        self.stem = nn.Conv2d(3, WIDTHS[0], 7, 2, 3)
        self.stages = nn.ModuleList(
            nn.Sequential(Block(WIDTHS[max(stage - 1, 0)], width), Block(width, width))
            for stage, width in enumerate(WIDTHS[:stages])
        )

    def forward(self, images: Tensor) -> list[Tensor]:
        """From `normalised` images to each stage's features, (frames, WIDTHS[stage], rows, columns)."""
        maps = [functional.relu(functional.max_pool2d(self.stem(images), 3, 2, 1))]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return maps[1:]

    def load_pretrained(self) -> None:
        """Downloads from the Hugging Face hub. Only training from scratch needs it."""
        from huggingface_hub import hf_hub_download

        weights = safetensors.torch.load_file(hf_hub_download(REPOSITORY, "model.safetensors"))
        _fold(self.stem, weights, "conv1", "bn1")
        for stage in range(len(self.stages)):
            for number in range(2):
                block, name = self.get_submodule(f"stages.{stage}.{number}"), f"layer{stage + 1}.{number}"
                for part, conv, norm in (
                    ("conv1", "conv1", "bn1"),
                    ("conv2", "conv2", "bn2"),
                    ("downsample", "downsample.0", "downsample.1"),
                ):
                    if isinstance(layer := block.get_submodule(part), nn.Conv2d):
                        _fold(layer, weights, f"{name}.{conv}", f"{name}.{norm}")


def _fold(layer: nn.Conv2d, weights: dict[str, Tensor], conv: str, norm: str) -> None:
    gain = weights[f"{norm}.weight"] / (weights[f"{norm}.running_var"] + 1e-5).sqrt()
    layer.load_state_dict(
        {
            "weight": weights[f"{conv}.weight"] * gain[:, None, None, None],
            "bias": weights[f"{norm}.bias"] - weights[f"{norm}.running_mean"] * gain,
        }
    )
