"""Statistical and long-memory features of a window of values, shape (batch, WINDOW)."""

from functools import cache

import torch
from torch import Tensor

from shelfcast.forecasting.tensors import WINDOW

ORDERS = torch.linspace(-0.4, 0.9, 14)  # of fractional differencing
BINS = torch.linspace(-1.5, 1.5, 9)


def statistics(values: Tensor) -> Tensor:
    """Mean, variance, standard deviation, skewness, kurtosis, entropy, least, most and sum."""
    mean, variance = values.mean(1), values.var(1, correction=0)
    scores = (values - mean[:, None]) / (variance[:, None] + 1e-6).sqrt()
    bins = torch.bucketize(values.contiguous(), BINS.to(values.device))
    shares = values.new_zeros(len(values), len(BINS) + 1).scatter_add(
        1, bins, torch.full_like(values, 1 / WINDOW)
    )
    moments = [mean, variance, variance.sqrt(), (scores**3).mean(1), (scores**4).mean(1)]
    return torch.stack(
        [*moments, torch.special.entr(shares).sum(1), *values.aminmax(dim=1), values.sum(1)], 1
    )


def arfima(values: Tensor) -> Tensor:
    """An ARFIMA(1, d, 0) around zero: d, the autoregression, the last surprise and the next value.

    A window is too short to pin d down, so each is the mean over ORDERS, weighted by likelihood.
    """
    filtered = torch.einsum("bs,dts->bdt", values, _differencing().to(values.device))
    before, after = filtered[..., : WINDOW - 1], filtered[..., 1:WINDOW]
    slope = (before * after).sum(2) / (before.square().sum(2) + 1e-3)
    surprises = after - slope[..., None] * before
    # The last row of the filter lacks its own period, so it holds minus what the memory carries there.
    following = slope * after[..., -1] - filtered[..., WINDOW]
    likelihood = (-WINDOW / 2 * (surprises.square().mean(2) + 1e-4).log()).softmax(1)
    facts = torch.stack([ORDERS.to(values.device).expand_as(slope), slope, surprises[..., -1], following], 2)
    return (likelihood[..., None] * facts).sum(1)


@cache
@torch.inference_mode(False)
def _differencing() -> Tensor:
    """(1 - B)^d for each of ORDERS, shape (orders, WINDOW + 1, WINDOW)."""
    lags = torch.arange(1, WINDOW + 1)
    taps = torch.cat([torch.ones(len(ORDERS), 1), ((lags - 1 - ORDERS[:, None]) / lags).cumprod(1)], 1)
    lag = torch.arange(WINDOW + 1)[:, None] - torch.arange(WINDOW)
    return taps[:, lag.clamp(min=0)] * (lag >= 0)
