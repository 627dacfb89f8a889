"""The fast array code against slow, obvious versions."""

import numpy as np
import pytest
import torch

from shelfcast.forecasting.features.origins import windows
from shelfcast.forecasting.models.tcn import CHANNELS, TCN
from shelfcast.forecasting.smoothing import around, latest, sum_by, trailing, upcoming
from shelfcast.forecasting.tensors import INPUTS

VALUES = np.random.default_rng(0).random((5, 40)).astype(np.float32)


@pytest.mark.parametrize("stride", [1, 7])
def test_trailing_sums(stride):
    slow = [
        [sum(row[t - k * stride] * np.exp(-k / 3) for k in range(t // stride + 1)) for t in range(40)]
        for row in VALUES
    ]
    assert trailing(VALUES, 3, stride) == pytest.approx(np.array(slow), rel=1e-5)


def test_sums_on_both_sides():
    distance = np.abs(np.subtract.outer(np.arange(40), np.arange(40)))
    assert around(VALUES, 3) == pytest.approx(VALUES @ np.exp(-distance / 3), rel=1e-5)


def test_sums_by_group():
    group = np.array([2, 0, 2, 1, 0])
    assert sum_by(VALUES, group) == pytest.approx(np.array([VALUES[group == g].sum(0) for g in range(3)]))


def test_the_nearest_flags():
    flags = VALUES > 0.9
    for row, before, after in zip(flags, latest(flags), upcoming(flags), strict=True):
        places = np.flatnonzero(row)
        assert before.tolist() == [max(places[places <= t], default=-1) for t in range(40)]
        assert after.tolist() == [min(places[places >= t], default=40) for t in range(40)]


def test_windows_are_zero_outside_the_array():
    rows, starts = np.array([0, 4, 2, 2, 1]), np.array([-20, -3, 10, 37, 50])
    padded = np.pad(VALUES, ((0, 0), (100, 100)))
    slow = [padded[row, 100 + start : 108 + start] for row, start in zip(rows, starts, strict=True)]
    assert (windows(VALUES, rows, starts, 8) == slow).all()


def test_the_tcn_equals_full_dilated_causal_convolutions():
    torch.manual_seed(0)
    network, history = TCN(), torch.randn(3, *INPUTS["history"].dims)
    state = network.entry(history).transpose(1, 2)
    for depth, block in enumerate(network.blocks):
        kernel = block.weight.reshape(CHANNELS, 2, CHANNELS).transpose(1, 2)
        past_only = torch.nn.functional.pad(state, (2**depth, 0))
        state = state + torch.conv1d(past_only, kernel, block.bias, dilation=2**depth).relu()
    torch.testing.assert_close(network(history), state[:, :, -1])
