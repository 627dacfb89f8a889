import numpy as np
import optuna
import pytest

from shelfcast.tuning.bcho import BCHOSampler
from shelfcast.tuning.moves import next_position

optuna.logging.set_verbosity(optuna.logging.ERROR)


def bowl(trial):
    return sum((trial.suggest_float(f"x{axis}", -5, 5) - low) ** 2 for axis, low in enumerate([2, -1, 1.5]))


def studied(sampler, objective=bowl, trials=60, **options):
    study = optuna.create_study(sampler=sampler, **options)
    study.optimize(objective, trials, catch=ArithmeticError)
    return study


def tried(study):
    return [trial.params for trial in study.trials]


def test_bcho_finds_a_lower_point_of_a_bowl_than_random_search():
    bcho = [studied(BCHOSampler(60, seed=seed)).best_value for seed in range(15)]
    random = [studied(optuna.samplers.RandomSampler(seed)).best_value for seed in range(15)]
    assert np.median(bcho) < np.median(random)


def test_the_same_seed_gives_the_same_trials_whether_a_loss_is_minimised_or_a_gain_maximised():
    losing = studied(BCHOSampler(30, seed=1), trials=30)
    gaining = studied(BCHOSampler(30, seed=1), lambda trial: -bowl(trial), 30, direction="maximize")
    assert tried(losing) == tried(gaining) != tried(studied(BCHOSampler(30, seed=2), trials=30))


def test_a_study_goes_on_under_a_new_sampler_as_it_would_have():
    resumed = studied(BCHOSampler(30), trials=15)
    resumed.sampler = BCHOSampler(30)
    resumed.optimize(bowl, 15)
    assert tried(resumed) == tried(studied(BCHOSampler(30), trials=30))


def test_every_kind_of_parameter_stays_in_its_range_and_failed_trials_are_passed_over():
    def objective(trial):
        rate = trial.suggest_float("rate", 1e-5, 1, log=True)
        leaves, width = (
            trial.suggest_int("leaves", 2, 500, log=True),
            trial.suggest_int("width", 8, 64, step=8),
        )
        kind = trial.suggest_categorical("kind", ["deep", "flat", None])
        trial.suggest_int("fixed", 3, 3)
        if kind == "deep":
            trial.suggest_float("only_when_deep", 0, 1)
        return (
            1 / (trial.number % 5) * 0 + abs(np.log10(rate) + 3) + abs(leaves - width) / 500 + (kind is None)
        )

    study = studied(BCHOSampler(40), objective, trials=50)
    for params in tried(study):
        assert 1e-5 <= params["rate"] <= 1 and params["leaves"] in range(2, 501)
        assert params["width"] in range(8, 65, 8) and params["kind"] in ("deep", "flat", None)
    assert study.best_params["rate"] == pytest.approx(1e-3, rel=1)


def test_a_flock_on_one_spot_still_moves_to_a_place_in_the_cube():
    rng = np.random.default_rng(0)
    for spot in (0.0, 0.5, 1.0):
        for spent in np.linspace(0, 1, 100):
            position = next_position(np.full((3, 2), spot), np.ones(3), 1, spent, rng)
            assert ((position >= 0) & (position <= 1)).all()
