"""Several networks, averaged and calibrated."""

from collections.abc import Iterator
from typing import cast

import torch
from torch import Tensor, nn

from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.models.network import Batch, Network


class Ensemble(nn.Module):
    kept: Tensor  # the share of the fine-tuning that held up on held-back periods
    widths: Tensor  # log stretch, shape (2, 2): at one day and at four weeks, below and above the median

    def __init__(self, card: ModelCard) -> None:
        super().__init__()
        self.days = card.period.days
        self.members = nn.ModuleList(Network(card) for _ in range(card.members))
        self.register_buffer("kept", torch.tensor(1.0))
        self.register_buffer("widths", torch.zeros(2, 2))

    def __iter__(self) -> Iterator[Network]:
        return (cast(Network, member) for member in self.members)

    def forward(self, batch: Batch) -> Batch:
        leads = torch.arange(batch["open"].shape[1], device=self.widths.device)
        outlooks = [member(batch, leads) for member in self.members]
        mean, spread, quantiles = (torch.stack(parts).mean(0) for parts in zip(*outlooks, strict=True))
        quantiles = stretched(quantiles.sort(2).values, (leads + 1) * self.days, self.widths)
        # Nothing sells on a closed day, so the total stands still there.
        quantiles = (quantiles.clamp(min=0) * (batch["open"] > 0)[..., None]).cummax(1).values
        return {"mean": mean, "spread": spread, "quantiles": quantiles}


def stretched(quantiles: Tensor, days: Tensor, widths: Tensor) -> Tensor:
    """Move quantiles of shape (batch, leads, LEVELS) away from their median."""
    far = (days.log() / torch.tensor(28.0).log()).clamp(max=1)[:, None]
    low, high = (widths[0] * (1 - far) + widths[1] * far).exp()[:, :, None].unbind(1)
    median = quantiles[..., quantiles.shape[2] // 2, None]
    return median + (quantiles - median) * torch.where(quantiles < median, low, high)
