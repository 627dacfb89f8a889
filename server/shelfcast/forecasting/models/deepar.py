"""DeepAR: a recurrent network that gives each period's distribution from the demand before it."""

from functools import cache

import numpy as np
import torch
from torch import Tensor, nn

from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.learning.batches import Batch
from shelfcast.forecasting.learning.fitting import Fitter
from shelfcast.forecasting.models.likelihoods import POWER, Gaussian, Tweedie
from shelfcast.forecasting.models.textbook import clock_of
from shelfcast.forecasting.tensors import INPUTS
from shelfcast.periods import MAX_HORIZON_DAYS

CELLS, HIDDEN, EMBEDDING = 16, 32, 4
PATHS, WARM_UP = 16, 14
LAGGED = 3  # the first features of `history`: demand against the baseline, whether it is known, and zero


class DeepAR(nn.Module):
    def __init__(self, card: ModelCard) -> None:
        super().__init__()
        self.period = card.period
        self.likelihood: type[Tweedie | Gaussian] = Tweedie if card.settings["tweedie"] else Gaussian
        self.embeddings = nn.ModuleList(
            nn.Embedding(len(card.known[name]) + 1, EMBEDDING) for name in ID_COLUMNS
        )
        self.static = nn.Linear(INPUTS["context"].dims[0] + len(ID_COLUMNS) * EMBEDDING, HIDDEN)
        self.ahead, self.mix = nn.Linear(INPUTS["future"].dims[1] + 2, HIDDEN), nn.Linear(HIDDEN, HIDDEN)
        self.past_entry, self.entry = nn.Linear(INPUTS["history"].dims[1], CELLS), nn.Linear(HIDDEN, CELLS)
        self.lagged, self.cells = (
            nn.Linear(LAGGED, CELLS, bias=False),
            nn.LSTM(CELLS, CELLS, batch_first=True),
        )
        self.direct, self.head = nn.Linear(HIDDEN, 2), nn.Linear(CELLS, 2, bias=False)
        for module in (self.direct, self.head, *self.embeddings):
            for parameter in module.parameters():
                nn.init.zeros_(parameter)

    def loss(self, batch: Batch) -> Tensor:
        """The negative log-likelihood of each period, given what really sold before it."""
        covariates, direct, state = self._read(batch)
        unit, demand = _unit(batch), batch["demand"] / _unit(batch)
        seen = _as_lag(demand, batch["baseline"] / unit, batch["open"])
        lags = torch.cat([batch["history"][:, -1:, :LAGGED], seen[:, :-1]], 1)
        states = self.cells(covariates + self.lagged(lags), state)[0]
        density = self.likelihood.log_density(demand, *_distribution(direct + self.head(states)))
        return -(density * batch["open"] * batch["weight"] * unit).mean()

    def forward(self, batch: Batch) -> Batch:
        """Each period's `mean` and `variance`, over paths on which each draw is fed back in."""
        covariates, direct, first = self._read(batch)
        unit, count = _unit(batch), len(direct)
        state = tuple(part.repeat_interleave(PATHS, 1) for part in first)
        lag, dice = batch["history"][:, -1:, :LAGGED].expand(-1, PATHS, -1), _dice().to(unit.device)
        means, variances = [], []
        for t in range(direct.shape[1]):
            step = slice(t, t + 1)
            states, state = self.cells((covariates[:, step] + self.lagged(lag)).view(-1, 1, CELLS), state)
            mean, dispersion = _distribution(direct[:, step] + self.head(states.view(count, PATHS, CELLS)))
            drawn = self.likelihood.draw(mean, dispersion, dice[t])
            lag = _as_lag(drawn, batch["baseline"][:, step] / unit, (batch["open"][:, step] > 0).float())
            means.append(mean.mean(1))
            variances.append(self.likelihood.variance(mean, dispersion).mean(1) + mean.var(1))
        return {"mean": torch.stack(means, 1) * unit, "variance": torch.stack(variances, 1) * unit**2}

    def _read(self, batch: Batch) -> tuple[Tensor, Tensor, tuple[Tensor, Tensor]]:
        """The cells' covariates, the log mean and dispersion without the cells, and the cells' state."""
        embedded = [table(ids) for table, ids in zip(self.embeddings, batch["ids"].T, strict=True)]
        count, horizon = batch["open"].shape
        clock = clock_of(torch.arange(1, horizon + 1, device=batch["open"].device), self.period)
        hidden = self.ahead(torch.cat([batch["future"], clock.expand(count, -1, -1)], 2))
        hidden = torch.relu(hidden + self.static(torch.cat([batch["context"], *embedded], 1))[:, None])
        hidden = hidden + torch.relu(self.mix(hidden))
        unit = _unit(batch)
        usual = (batch["baseline"] / unit + 1e-6).log()
        dispersion = (batch["scales"][:, 1:2] / unit + 0.01).log() + (1 - POWER) * usual.clamp(min=-2)
        direct = self.direct(hidden) + torch.stack([usual, dispersion], 2)
        return self.entry(hidden), direct, self.cells(self.past_entry(batch["history"][:, -WARM_UP:]))[1]


class LikelihoodFitter(Fitter):
    network: DeepAR

    def loss(self, batch: Batch, leads: Tensor) -> Tensor:
        return self.network.loss(batch)


def _unit(batch: Batch) -> Tensor:
    """The network counts in this much demand, shape (batch, 1)."""
    return batch["scales"][:, :1] + 0.3 * batch["scales"][:, 1:2]


def _distribution(logs: Tensor) -> tuple[Tensor, Tensor]:
    return logs[..., 0].clamp(-12, 6).exp(), logs[..., 1].clamp(-5, 4).exp()


def _as_lag(demand: Tensor, baseline: Tensor, known: Tensor) -> Tensor:
    parts = [((demand + 0.3) / (baseline + 0.3)).log(), torch.ones_like(demand), (demand == 0).float()]
    return torch.stack(parts, 2) * known[..., None]


@cache
@torch.inference_mode(False)
def _dice() -> Tensor:
    """The same for every series, shape (periods, PATHS). In each period they cover 0 to 1 evenly."""
    even = np.tile((np.arange(PATHS, dtype=np.float32) + 0.5) / PATHS, (MAX_HORIZON_DAYS, 1))
    return torch.tensor(np.random.default_rng(0).permuted(even, axis=1))
