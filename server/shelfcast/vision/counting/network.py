"""A density-map network with CAT-CNN's confidence attention and a criss-cross attention block."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from shelfcast.vision.backbone import WIDTHS, Backbone, normalised
from shelfcast.vision.counting.grid import USUAL_HEAD

CONTEXT, MERGED, DETAIL = 128, 96, 64  # channels


class CrissCross(nn.Module):
    """Each position attends to its own row and column (Huang et al., CCNet, 2019)."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.query = nn.Linear(channels, channels // 8)
        self.key = nn.Linear(channels, channels // 8, bias=False)
        self.value = nn.Linear(channels, channels)
        self.gain = nn.Parameter(torch.full((channels,), 0.1))

    def forward(self, features: Tensor) -> Tensor:
        """(frames, rows, columns, channels) in and out."""
        query = self.query(features) * self.query.out_features**-0.5
        key, value = self.key(features), self.value(features)
        rows = torch.arange(features.shape[1], device=features.device)
        itself = (rows[:, None] == rows)[:, None]  # it is in its row already
        across = query @ key.transpose(2, 3)
        down = (query.transpose(1, 2) @ key.permute(0, 2, 3, 1)).transpose(1, 2).masked_fill(itself, -1e4)
        weights = torch.cat([across, down], 3).softmax(3)
        columns = features.shape[2]
        from_row = weights[..., :columns] @ value
        from_column = (weights[..., columns:].transpose(1, 2) @ value.transpose(1, 2)).transpose(1, 2)
        attended: Tensor = features + self.gain * (from_row + from_column)
        return attended


def _unit(inputs: int, outputs: int, side: int = 3, dilation: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, side, padding=dilation * (side // 2), dilation=dilation)
    nn.init.kaiming_normal_(conv.weight, a=1.0)
    return nn.Sequential(conv, nn.ReLU())


class CountingNetwork(nn.Module):
    def __init__(self, criss_cross: bool = True) -> None:
        super().__init__()
        self.backbone = Backbone(stages=3)
        self.narrow = _unit(WIDTHS[2], CONTEXT, side=1)
        self.surroundings = nn.ModuleList(_unit(CONTEXT, CONTEXT, dilation=2) for _ in range(2))
        self.attention = CrissCross(CONTEXT) if criss_cross else nn.Identity()
        self.fine = nn.Conv2d(WIDTHS[0], MERGED, 2, 2)
        self.middle = nn.Conv2d(WIDTHS[1], MERGED, 1)
        self.coarse = nn.Conv2d(CONTEXT, MERGED, 1)
        self.decoder = nn.Sequential(nn.ReLU(), _unit(MERGED, DETAIL), _unit(DETAIL, DETAIL))
        self.readout = nn.Conv2d(DETAIL, 3, 1)
        self.readout.load_state_dict(
            {"weight": self.readout.weight * 0.1, "bias": torch.tensor([-1.5, -2.0, 0.0])}
        )

    def scores(self, pixels: Tensor) -> Tensor:
        """The maps before their last functions, which the loss applies in its own way."""
        fine, middle, coarse = self.backbone(normalised(pixels))
        context = self.narrow(coarse)
        for unit in self.surroundings:
            context = context + unit(context)
        context = self.attention(self.attention(context.permute(0, 2, 3, 1)))  # twice reaches every position
        context = self.coarse(context.permute(0, 3, 1, 2))
        context = functional.interpolate(context, scale_factor=2.0, mode="bilinear")
        context = context[:, :, : middle.shape[2], : middle.shape[3]]
        scores: Tensor = self.readout(self.decoder(self.fine(fine) + self.middle(middle) + context))
        return scores.float()

    def forward(self, pixels: Tensor) -> Tensor:
        """From (frames, height, width, 3) in whole cells to grid's maps, (frames, 3, rows, columns)."""
        return maps_from(self.scores(pixels))


def maps_from(scores: Tensor) -> Tensor:
    crowding, head, size = scores.unbind(1)
    confidence = head.sigmoid()
    return torch.stack([functional.softplus(crowding) * confidence, confidence, USUAL_HEAD * size.exp()], 1)
