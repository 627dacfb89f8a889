"""Each fast formula against a slow and obvious one."""

import numpy as np
import pytest
import torch
from scipy import signal, special, stats

from shelfcast.forecasting.models.likelihoods import POWER, SHAPE, Tweedie
from shelfcast.forecasting.models.selection import telling_columns
from shelfcast.forecasting.models.situation import SITUATION
from shelfcast.forecasting.models.summaries import arfima, statistics
from shelfcast.forecasting.models.tabular import Rows
from shelfcast.forecasting.prediction import Forecaster
from shelfcast.forecasting.tensors import STORE_CONTEXT, STORE_FUTURE, STORE_HISTORY, WINDOW
from tests.forecasting.made import poisson
from tests.forecasting.models.shop import EARLIER, ITEMS, rates, shop

CASES = [(0.2, 3.0), (1.0, 1.0), (2.0, 0.2), (1.0, 0.01)]


@pytest.mark.parametrize(("mean", "dispersion"), CASES)
def test_tweedies_density_is_that_of_a_poisson_sum_of_gammas(mean, dispersion):
    rate, counts = mean ** (2 - POWER) / (dispersion * (2 - POWER)), np.arange(1, 1000)[:, None]
    values = np.array([0.8, 1, 1.3, 3]) * mean
    terms = stats.poisson.logpmf(counts, rate) + stats.gamma.logpdf(
        values, counts * SHAPE, scale=mean / rate / SHAPE
    )
    found = Tweedie.log_density(torch.tensor([0, *values]), torch.tensor(mean), torch.tensor(dispersion))
    assert found.numpy() == pytest.approx([-rate, *special.logsumexp(terms, 0)], abs=0.02)


@pytest.mark.parametrize(("mean", "dispersion"), CASES)
def test_tweedies_draws_have_its_mean_variance_and_zeros(mean, dispersion):
    given = torch.tensor(mean), torch.tensor(dispersion)
    drawn = Tweedie.draw(*given, (torch.arange(20_000) + 0.5) / 20_000).numpy()
    assert (drawn.mean(), drawn.var()) == pytest.approx((mean, dispersion * mean**POWER), rel=0.03)
    assert (drawn == 0).mean() == pytest.approx(
        Tweedie.log_density(torch.tensor(0.0), *given).exp().item(), abs=1e-3
    )


def test_the_statistics_of_a_window():
    values = np.random.default_rng(0).normal(0.2, 0.7, WINDOW).astype(np.float32)
    entropy = stats.entropy(np.bincount(np.digitize(values, np.linspace(-1.5, 1.5, 9))))
    shape = [stats.skew(values), stats.kurtosis(values, fisher=False), entropy]
    expected = [values.mean(), values.var(), values.std(), *shape, values.min(), values.max(), values.sum()]
    assert statistics(torch.tensor(values)[None])[0].numpy() == pytest.approx(expected, rel=1e-3)


def test_arfima_tells_long_memory_from_none_and_forecasts_with_it():
    noise, lags = np.random.default_rng(0).normal(size=(2000, WINDOW + 1)), np.arange(WINDOW + 1)
    lasting = signal.lfilter(special.binom(-0.45, lags) * (-1.0) ** lags, 1, noise)
    short, long = (
        arfima(torch.tensor(each[:, :-1], dtype=torch.float32)).numpy() for each in (noise, lasting)
    )
    assert abs(short[:, 0].mean()) < 0.15 and long[:, 0].mean() > short[:, 0].mean() + 0.2
    assert np.std(lasting[:, -1] - long[:, 3]) == pytest.approx(1, abs=0.07) and lasting[:, -1].std() > 1.25


def test_the_telling_columns_skip_noise_and_copies():
    features = np.random.default_rng(0).normal(size=(2000, 5)).astype(np.float32)
    features[:, 4] = features[:, 1]
    columns, slopes = telling_columns(
        Rows(features, 5 + features[:, 1] - 0.3 * features[:, 3], np.ones(2000)), 2
    )
    assert columns.tolist() == [1, 3] and slopes == pytest.approx([1, -0.3], abs=0.01)


@pytest.fixture(scope="module")
def batch(lesson):
    inputs = Forecaster(shop(), EARLIER, 14, lesson.card, run=None).inputs(slice(None))
    return {name: torch.tensor(values[:ITEMS]) for name, values in inputs.items()}


def test_a_stores_series_share_the_features_of_its_total(batch):
    shared = (
        batch["history"][..., STORE_HISTORY],
        batch["context"][:, STORE_CONTEXT],
        batch["future"][..., STORE_FUTURE],
    )
    assert all((values == values[:1]).all() and values.any() for values in shared)


def test_the_racks_questions_mean_what_they_say(batch):
    facts = {name: read(batch).numpy() for name, read in SITUATION.items()}
    rate, promoted = rates()
    assert facts["the share of the next 7 periods on promotion"] == pytest.approx(promoted[:, -13:-6].mean(1))
    assert facts["the share of periods with no sale"] == pytest.approx(np.exp(-rate).mean(1), abs=0.12)
    assert facts["the usual demand per period"][3:] == pytest.approx(np.median(rate, 1)[3:], rel=0.45)
    fading = np.exp(np.arange(-120, 0) / 5)
    latest = promoted[:, :-14] @ fading / fading.sum()
    assert facts["the share of the latest periods on promotion"] == pytest.approx(latest, abs=0.02)
    assert facts["the number of periods since the last sale"] == pytest.approx(
        (poisson(rate)[:, -15::-1] > 0).argmax(1)
    )
