"""Comparing what two devices give."""

import numpy as np
import pytest
import torch

from shelfcast.forecasting.prediction import predict
from tests.forecasting.models.shop import EARLIER, shop

needs_a_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="torch finds no CUDA GPU to compare")


def figures(model, run):
    demand = predict(shop(), EARLIER, 14, model.card, run).demand
    return np.dstack([demand.mean, demand.spread, demand.quantiles])


def relative_error(found, expected):
    return np.abs(found - expected).sum() / np.abs(expected).sum()
