"""The fast array code against slow, obvious versions."""

import numpy as np
import pytest
import torch

from shelfcast.forecasting.effects.lifts import _add_blocks
from shelfcast.forecasting.effects.occasions import _foresee, _so_far
from shelfcast.forecasting.features.origins import windows
from shelfcast.forecasting.history.silence import _in_the_end
from shelfcast.forecasting.models.tcn import CHANNELS, TCN
from shelfcast.forecasting.smoothing import around, latest, sum_by, trailing, upcoming
from shelfcast.forecasting.tensors import INPUTS

VALUES = np.random.default_rng(0).random((15, 40)).astype(np.float32)  # more rows than one tile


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
    group = np.array([2, 0, 2, 1, 0] * 3)
    assert sum_by(VALUES, group) == pytest.approx(np.array([VALUES[group == g].sum(0) for g in range(3)]))


def test_the_nearest_flags():
    flags = VALUES > 0.9
    for row, before, after in zip(flags, latest(flags), upcoming(flags), strict=True):
        places = np.flatnonzero(row)
        assert before.tolist() == [max(places[places <= t], default=-1) for t in range(40)]
        assert after.tolist() == [min(places[places >= t], default=40) for t in range(40)]


@pytest.mark.parametrize("periods", [1, 40])
def test_a_run_of_zeros_gets_the_flag_of_its_last_period(periods):
    flags, selling = (np.ascontiguousarray(each[:, :periods]) for each in (VALUES > 0.5, VALUES[::-1] > 0.7))
    slow = np.take_along_axis(flags, upcoming(selling) - 1, axis=1) & ~selling
    assert (_in_the_end(flags, selling) == slow).all()


def test_an_occasions_running_totals_by_group():
    group, usual = np.arange(40) // 3 % 4, VALUES * (VALUES > 0.9)
    sold, due = (np.stack([part[:, group == g].sum(1) for g in range(4)], 1) for part in (VALUES, usual))
    assert _so_far(VALUES, usual, group) == pytest.approx(np.cumsum([sold, due, due > 0], axis=1), rel=1e-5)


def test_an_occasion_is_foreseen_from_the_dates_that_ended_before_it_began():
    columns, foreseen = np.array([1, 2, 5, 6, 8, 9, 11]), np.zeros((2, 12, 1), np.float32)
    learned = np.float32([[1, 2, 3, 4, 5], [-1, -2, -3, -4, -5]])[..., None]  # the last two dates are to come
    _foresee(learned, columns, np.ones((7, 1), np.float32), foreseen)
    assert foreseen[0, :, 0].tolist() == [0, 0, 0, 0, 0, 2, 2, 0, 4, 5, 0, 5]
    assert (foreseen[1] == -foreseen[0]).all()


def test_the_lifts_newton_step_has_the_likelihoods_derivatives():
    design, counts, odds = VALUES[:9].reshape(3, 3, 40), VALUES[9:12], VALUES[12:]
    gradient, curvature = np.zeros((1, 3)), np.zeros((1, 3, 3))
    _add_blocks(design, counts, odds, np.zeros(3, np.int64), gradient, curvature)

    def likelihood(slopes):
        shares = (slopes @ torch.tensor(design) + torch.tensor(odds).log()).log_softmax(1)
        return (torch.tensor(counts) * shares).sum()

    derive, start = torch.autograd.functional, torch.zeros(3)
    assert gradient[0] == pytest.approx(derive.jacobian(likelihood, start).numpy(), abs=1e-4)
    assert curvature[0] == pytest.approx(-derive.hessian(likelihood, start).numpy(), abs=1e-4)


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
