"""The temporal convolutional network that reads a series' recent past."""

import torch
from torch import Tensor, nn

from shelfcast.forecasting.tensors import INPUTS, WINDOW

CHANNELS = 24


class TCN(nn.Module):
    """Residual blocks of causal convolutions, each with two taps and twice the dilation of the one before.

    Only the last period's output is wanted, and it depends on every second position of the block
    below. So each block computes just those, which costs as much in all as one full block would.
    """

    width = CHANNELS

    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(INPUTS["history"].dims[1], CHANNELS)
        self.blocks = nn.ModuleList(nn.Linear(2 * CHANNELS, CHANNELS) for _ in range(WINDOW.bit_length() - 1))

    def forward(self, history: Tensor) -> Tensor:
        """(batch, WINDOW, features) to (batch, CHANNELS)."""
        state: Tensor = self.entry(history)
        for block in self.blocks:
            taps = state.reshape(len(state), -1, 2 * CHANNELS)
            state = taps[..., CHANNELS:] + torch.relu(block(taps))
        return state[:, 0]
