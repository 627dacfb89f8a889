"""What training minimises."""

import torch
from torch import Tensor

from shelfcast.forecasting.demand import LEVELS
from shelfcast.forecasting.network import Batch, Outlook, P

_LEVELS = torch.tensor(LEVELS)
# The tails would otherwise count for almost nothing.
_LEVEL_WEIGHTS = (_LEVELS * (1 - _LEVELS)) ** -0.25 / ((_LEVELS * (1 - _LEVELS)) ** -0.25).sum()


def masked(batch: Batch, trust: Tensor) -> Batch:
    """The batch with the periods of unknown demand closed, so that totals skip them."""
    known = (trust > 0).to(trust.dtype)
    return batch | {"open": known, "trust": trust, "demand": batch["demand"] * known}


def sample_weights(batch: Batch) -> Tensor:
    """Per unit of error, shape (batch, 1). With the odds of being drawn, series count by their volume."""
    lump = batch["lump"][:, None]
    return 1 / (lump * (batch["scales"][:, :1] / lump + 0.3).sqrt())


def mean_loss(outlook: Outlook, batch: Batch) -> Tensor:
    """Poisson deviance of the mean."""
    demand, mean = batch["demand"], outlook.mean + 1e-4 * batch["lump"][:, None]
    deviance = mean - demand + torch.xlogy(demand, demand.clamp(min=1e-9) / mean)
    return (deviance * batch["trust"] * sample_weights(batch)).mean()


def spread_loss(outlook: Outlook, batch: Batch) -> Tensor:
    """Least where the spread is 1.25 times the mean absolute error, as for a normal distribution."""
    miss = 1.25 * (batch["demand"] - outlook.mean.detach()).abs()
    spread = outlook.spread + 1e-3 * batch["lump"][:, None]
    return (
        (spread - miss * (spread / batch["scales"][:, :1]).log()) * batch["trust"] * sample_weights(batch)
    ).mean()


def total_loss(quantiles: Tensor, batch: Batch, leads: Tensor) -> Tensor:
    """Pinball loss of the running total, per period."""
    miss = batch["demand"].cumsum(1)[:, leads, None] - quantiles
    pinball = (miss * (_LEVELS.to(miss.device) - (miss < 0).to(miss.dtype))) @ _LEVEL_WEIGHTS.to(miss.device)
    periods = batch["open"].cumsum(1)[:, leads]
    return (pinball * batch["open"][:, leads] / (periods + 1) * sample_weights(batch)).mean()
