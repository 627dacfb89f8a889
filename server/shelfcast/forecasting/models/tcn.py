"""The temporal convolutional network that reads a series' recent past."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from shelfcast.forecasting.models import switch
from shelfcast.forecasting.models.ensemble import FITTING, Ensemble, copies
from shelfcast.forecasting.models.network import Encoder
from shelfcast.forecasting.tensors import INPUTS, WINDOW

CHANNELS = Encoder.width


class TCN(Encoder):
    """Residual blocks of causal convolutions, each with two taps and twice the dilation of the one before.

    Only the last period's output is wanted, and it depends on every second position of the block
    below. So each block computes just those, which costs as much in all as one full block would.
    """

    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(INPUTS["history"].dims[1], CHANNELS)
        self.blocks = nn.ModuleList(nn.Linear(2 * CHANNELS, CHANNELS) for _ in range(WINDOW.bit_length() - 1))

    def forward(self, history: Tensor) -> Tensor:
        return self.convolve(self.entry(history))

    def convolve(self, state: Tensor) -> Tensor:
        for block in self.blocks:
            taps = state.reshape(state.shape[0], -1, 2 * CHANNELS)
            state = taps[..., CHANNELS:] + torch.relu(block(taps))
        return state[:, 0]


class TCNEnsemble(Ensemble):
    space: ClassVar = FITTING | {"copies": copies(4), "pretrained": switch(True)}
    encoder = TCN
