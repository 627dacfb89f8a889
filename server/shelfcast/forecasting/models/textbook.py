"""The spread that demand would have by the book, which every model then corrects."""

import torch
from torch import Tensor

from shelfcast.forecasting.demand import NORMAL_SCORES
from shelfcast.forecasting.tensors import TRAINED_HORIZONS
from shelfcast.periods import Period

DRIFT_AT_ONCE, DRIFT_PER_DAY = 0.004, 0.0003  # variance of the level's log
_SCORES = torch.tensor(NORMAL_SCORES, dtype=torch.float32)


def clock_of(lead: Tensor, period: Period) -> Tensor:
    """How far ahead each lead is, from 1 on, shape (leads, 2). It stops where training does."""
    known_lead = lead.clamp(max=TRAINED_HORIZONS[period][1]).float()
    return torch.stack([known_lead.log() / 2 - 1, 2 / (1 + known_lead)], 1)


def drift_of(doubt: Tensor, lead: Tensor, period: Period) -> Tensor:
    return doubt + DRIFT_AT_ONCE + DRIFT_PER_DAY * period.days * lead


def total_facts(total: Tensor, sd: Tensor, usual: Tensor, clock: Tensor) -> Tensor:
    """Shape (batch, leads, 4). `usual` is the total that the level alone would give."""
    facts = [
        (sd / total).log().clamp(-4, 3),
        (total / usual).log().clamp(-4, 3),
        *clock.T[:, None].expand(-1, total.shape[0], -1),
    ]
    return torch.stack(facts, 2)


def skewed_quantiles(total: Tensor, sd: Tensor, corrections: Tensor) -> Tensor:
    """`corrections` has a shift, a log stretch, and a shift for each of LEVELS, in standard deviations."""
    skew = (1.5 * sd / total).clamp(max=2.0)[..., None]
    textbook = torch.maximum(_SCORES.to(total.device), -3 / skew)
    textbook = textbook + skew * (textbook**2 - 1) / 6
    stretch = corrections[..., 1:2].clamp(-4, 4).exp()
    return total[..., None] + sd[..., None] * (
        (textbook + corrections[..., 2:] + corrections[..., :1]) * stretch
    )
