"""A multilayer perceptron in the TCN's place."""

from torch import Tensor, nn

from shelfcast.forecasting.models.ensemble import Ensemble
from shelfcast.forecasting.models.network import Encoder
from shelfcast.forecasting.tensors import INPUTS, WINDOW


class MLP(Encoder):
    def __init__(self) -> None:
        super().__init__()
        inputs = WINDOW * INPUTS["history"].dims[1]
        self.layers = nn.Sequential(
            nn.Flatten(), nn.Linear(inputs, self.width), nn.ReLU(), nn.Linear(self.width, self.width)
        )

    def forward(self, history: Tensor) -> Tensor:
        return self.layers(history)


class MLPEnsemble(Ensemble):
    encoder = MLP
