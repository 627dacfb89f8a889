"""An LSTM in the TCN's place, plain or with attention over the periods."""

from torch import Tensor, nn

from shelfcast.forecasting.models.ensemble import Ensemble
from shelfcast.forecasting.models.network import Encoder
from shelfcast.forecasting.tensors import INPUTS


class LSTM(Encoder):
    def __init__(self) -> None:
        super().__init__()
        self.cells = nn.LSTM(INPUTS["history"].dims[1], self.width, batch_first=True)

    def forward(self, history: Tensor) -> Tensor:
        return self.cells(history)[0][:, -1]


class AttentiveLSTM(LSTM):
    """The last state asks which periods matter, and their states are added to it."""

    def __init__(self) -> None:
        super().__init__()
        self.query = nn.Linear(self.width, self.width)

    def forward(self, history: Tensor) -> Tensor:
        states = self.cells(history)[0]
        attention = (states * self.query(states[:, -1:])).sum(2, keepdim=True).softmax(1)
        return states[:, -1] + (attention * states).sum(1)


class LSTMEnsemble(Ensemble):
    encoder = LSTM


class AttentiveLSTMEnsemble(Ensemble):
    encoder = AttentiveLSTM
