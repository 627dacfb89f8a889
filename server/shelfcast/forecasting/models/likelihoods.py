"""Distributions of a period's demand, each given by its mean and its dispersion."""

import math

import torch
from torch import Tensor

POWER = 1.3  # Tweedie's variance is dispersion * mean ** POWER: between Poisson's 1 and gamma's 2
SHAPE = (2 - POWER) / (POWER - 1)  # of each purchase's gamma-distributed size
TERMS = 7


class Tweedie:
    """A Poisson number of purchases, each of gamma-distributed size. It has a real chance of zero."""

    @staticmethod
    def variance(mean: Tensor, dispersion: Tensor) -> Tensor:
        return dispersion * mean**POWER

    @staticmethod
    def log_density(value: Tensor, mean: Tensor, dispersion: Tensor) -> Tensor:
        """Sums over the numbers of purchases near the likeliest, in strides where there are many."""
        rate = mean ** (2 - POWER) / (dispersion * (2 - POWER))
        scale, positive = mean / (rate * SHAPE), value.clamp(min=1e-6)
        with torch.no_grad():
            likeliest = (positive ** (2 - POWER) / (dispersion * (2 - POWER)))[..., None]
            stride = (likeliest / (1 + SHAPE)).sqrt().ceil()
            first = (likeliest.round() - stride * (TERMS // 2)).clamp(min=1)
            count = first + stride * torch.arange(TERMS, device=value.device)
            constant = stride.log() - torch.lgamma(count + 1) - torch.lgamma(count * SHAPE)
        each = rate.log() + SHAPE * (positive / scale).log()
        series = (count * each[..., None] + constant).logsumexp(-1)
        return torch.where(value > 0, series - positive / scale - positive.log(), 0) - rate

    @classmethod
    def draw(cls, mean: Tensor, dispersion: Tensor, dice: Tensor) -> Tensor:
        """From uniform `dice`: zero with its exact chance, else a gamma with the right mean and variance."""
        sells = -torch.expm1(-(mean ** (2 - POWER)) / (dispersion * (2 - POWER))).clamp(max=-1e-6)
        ninth = (sells * (1 + cls.variance(mean, dispersion) / mean**2) - 1).clamp(1e-6, 4) / 9
        score = -torch.special.ndtri((dice / sells).clamp(1e-4, 1 - 1e-4))
        return (dice < sells) * mean / sells * (1 - ninth + score * ninth.sqrt()).clamp(min=0.01) ** 3


class Gaussian:
    """With Tweedie's variance, so that the two differ in their shape alone."""

    variance = staticmethod(Tweedie.variance)

    @classmethod
    def log_density(cls, value: Tensor, mean: Tensor, dispersion: Tensor) -> Tensor:
        variance = cls.variance(mean, dispersion)
        return -0.5 * ((value - mean) ** 2 / variance + (2 * math.pi * variance).log())

    @classmethod
    def draw(cls, mean: Tensor, dispersion: Tensor, dice: Tensor) -> Tensor:
        return (mean - torch.special.ndtri(dice) * cls.variance(mean, dispersion).sqrt()).clamp(min=0)
