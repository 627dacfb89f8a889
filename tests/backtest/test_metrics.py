import numpy as np
import pytest

from shelfcast.backtest import metrics


def test_errors_are_measured_against_what_sold():
    forecast, actual = np.array([12.0, 7]), np.array([10.0, 10])
    assert metrics.wape(forecast, actual) == 0.25
    assert metrics.bias(forecast, actual) == -0.05


def test_nothing_sold_gives_no_score():
    assert metrics.wape(np.ones(2), np.zeros(2)) is None
    assert metrics.calibration_error(np.zeros(0), np.zeros(0, bool)) is None


def test_a_high_quantile_pays_more_for_falling_short():
    assert metrics.quantile_loss(np.array([[8.0]]), [0.9], np.array([10.0])) == pytest.approx(2 * 1.8 / 10)
    assert metrics.quantile_loss(np.array([[12.0]]), [0.9], np.array([10.0])) == pytest.approx(2 * 0.2 / 10)


def test_calibration_sets_the_risk_given_beside_what_happened():
    risk, happened = np.array([0.25] * 4 + [1.0] * 4), np.array([1, 0, 0, 0, 1, 1, 0, 0], bool)
    assert metrics.calibration_table(risk, happened).rows() == [
        (0.2, 0.3, 4, 0.25, 0.25),
        (0.9, 1, 4, 1, 0.5),
    ]
    assert metrics.calibration_error(risk, happened) == 0.25
    assert metrics.brier(risk, happened) == (0.75**2 + 3 * 0.25**2 + 2) / 8


def test_a_stockout_is_called_at_a_risk_over_a_half():
    risk, happened = np.array([0.9, 0.8, 0.7, 0.5, 0.4, 0.1, 0.1]), np.array([1, 1, 0, 1, 1, 0, 0], bool)
    assert metrics.classification(risk, happened) == pytest.approx(
        {"accuracy": 4 / 7, "ppv": 2 / 3, "npv": 2 / 4, "recall": 2 / 4, "auc": 10 / 12}
    )
    calm = metrics.classification(np.zeros(3), np.zeros(3, bool))
    assert calm == {"accuracy": 1, "ppv": None, "npv": 1, "recall": None, "auc": None}


def test_auc_counts_every_pair_and_a_tie_as_half():
    rng = np.random.default_rng(0)
    risk = rng.random(200).round(1)
    happened = rng.random(200) < risk
    gaps = risk[happened, None] - risk[~happened]
    assert metrics.auc(risk, happened) == pytest.approx(((gaps > 0) + 0.5 * (gaps == 0)).mean())
