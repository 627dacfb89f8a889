"""What training minimises. A batch's `weight` is each sample's cost per unit of error."""

import torch
from torch import Tensor

from shelfcast.forecasting.demand import LEVELS
from shelfcast.forecasting.learning.batches import Batch, Outlook

_LEVELS = torch.tensor(LEVELS)
_LEVEL_WEIGHTS = (_LEVELS * (1 - _LEVELS)) ** -0.25  # the tails would otherwise count for almost nothing
_LEVEL_WEIGHTS /= _LEVEL_WEIGHTS.sum()


def masked(batch: Batch, known: Tensor) -> Batch:
    """The batch with the periods of unknown demand closed, so that totals skip them."""
    return batch | {"open": known.float(), "demand": batch["demand"] * known}


def training_loss(outlook: Outlook, batch: Batch, leads: Tensor) -> Tensor:
    return (
        mean_loss(outlook.mean, batch)
        + 0.2 * _spread_loss(outlook, batch)
        + 6 * total_loss(outlook.quantiles, batch, leads)
    )


def mean_loss(mean: Tensor, batch: Batch) -> Tensor:
    """Poisson deviance of each period's mean."""
    demand, mean = batch["demand"], mean + 1e-4 * batch["scales"][:, :1]
    deviance = mean - demand + demand * (demand.clamp(min=1e-9) / mean).log()
    return (deviance * batch["open"] * batch["weight"]).mean()


def _spread_loss(outlook: Outlook, batch: Batch) -> Tensor:
    """Least where the spread is 1.25 times the mean absolute error, as for a normal distribution."""
    miss = 1.25 * (batch["demand"] - outlook.mean.detach()).abs()
    spread = outlook.spread + 1e-3 * batch["scales"][:, :1]
    return ((spread - miss * spread.log()) * batch["open"] * batch["weight"]).mean()


def total_loss(quantiles: Tensor, batch: Batch, leads: Tensor) -> Tensor:
    """Pinball loss of the running total, per period."""
    return total_losses(quantiles, batch, leads).mean()


def total_losses(quantiles: Tensor, batch: Batch, leads: Tensor) -> Tensor:
    """Shape (batch, leads)."""
    miss = batch["demand"].cumsum(1)[:, leads, None] - quantiles
    pinball = (miss * (_LEVELS.to(miss.device) - (miss < 0).to(miss.dtype))) @ _LEVEL_WEIGHTS.to(miss.device)
    periods = batch["open"].cumsum(1)[:, leads]
    return pinball * batch["open"][:, leads] / (periods + 1) * batch["weight"]
