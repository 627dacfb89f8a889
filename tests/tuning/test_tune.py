import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from typer.testing import CliRunner

from shelfcast.cli.main import app
from shelfcast.errors import InputError
from shelfcast.forecasting.models import Setting, settings_of
from shelfcast.forecasting.training import teach
from shelfcast.tuning.searches import SAMPLERS, search
from shelfcast.tuning.tune import Tuned, open_settings, tune
from tests.shops import CALENDAR, Shop, day, write_folder

MODEL, STEPS = "lightgbm:trees=5,leaves=8", 5


@pytest.fixture(scope="module")
def tables():
    shop, rng = Shop(), np.random.default_rng(0)
    for rate in (1, 3, 9, 27):
        shop.item(rng.poisson(rate, 50))
    return shop.tables()


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_every_search_tries_the_defaults_first_and_then_stays_within_the_ranges(sampler):
    space = {"rate": Setting(0.1, 0.01, 1, log=True), "leaves": Setting(8, 2, 64, log=True, whole=True)}
    results = search(lambda settings: abs(settings["leaves"] - 30), space, sampler, 20, seed=0)
    assert len(results) == 20 and results[0] == ({"rate": 0.1, "leaves": 8}, 22)
    assert all(0.01 <= tried["rate"] <= 1 and tried["leaves"] in range(2, 65) for tried, _ in results)
    assert min(loss for _, loss in results) < 22


def test_the_name_that_tune_gives_trains_a_model_with_those_settings(tables, tmp_path):
    write_folder(tables, tmp_path)
    common = [str(tmp_path), "--steps", str(STEPS), "--out", str(tmp_path / "out")]
    printed = CliRunner().invoke(
        app, ["tune", *common, "--model", MODEL, "--trials", "6"], catch_exceptions=False
    )
    name, trials = (tmp_path / "out/model.txt").read_text().strip(), pl.read_csv(tmp_path / "out/trials.csv")
    assert printed.stdout.endswith(f"--model {name}\n") and name in trials["model"]
    assert trials["loss"].n_unique() > 1 and {settings_of(model)["leaves"] for model in trials["model"]} == {
        8
    }
    CliRunner().invoke(app, ["train", *common, "--model", trials["model"][-1]], catch_exceptions=False)
    assert trials["model"][-1] in (tmp_path / "out/card.json").read_text()


def test_the_search_never_sees_the_weeks_that_check_it(tables):
    tripled = pl.when(pl.col("date") >= day(-7)).then(pl.col("quantity") * 3).otherwise("quantity")
    other = replace(tables, sales=tables.sales.with_columns(quantity=tripled))
    usual, changed = (tune(each, CALENDAR, MODEL, "bcho", 2, STEPS) for each in (tables, other))
    assert usual.trials.equals(changed.trials) and changed.untuned_loss > 2 * usual.untuned_loss


def test_a_trial_that_diverges_loses_and_the_search_goes_on(tables, monkeypatch):
    def teach_or_diverge(lesson, name):
        model = teach(lesson, name)
        if "rate" in name:
            model.learner.kept.fill_(np.nan)
        return model

    monkeypatch.setattr("shelfcast.tuning.tune.teach", teach_or_diverge)
    tuned = tune(tables, CALENDAR, MODEL, "bcho", 4, STEPS)
    assert tuned.trials["loss"].is_infinite().to_list() == [False, True, True, True]
    assert tuned.model == tuned.untuned


@pytest.mark.parametrize(("later_loss", "kept"), [(0.19, "tcn:rate=0.01"), (0.2, "tcn"), (0.21, "tcn")])
def test_the_best_trial_is_kept_only_if_it_also_wins_on_the_later_weeks(later_loss, kept):
    assert Tuned(pl.DataFrame(), "tcn", "tcn:rate=0.01", 0.2, later_loss).model == kept


def test_a_history_too_short_to_hold_back_or_a_model_with_nothing_open_is_refused():
    shop = Shop()
    shop.item([5] * 27)
    with pytest.raises(InputError, match=r"27 days .* at least 28"):
        tune(shop.tables(), CALENDAR, MODEL, "bcho", 2)
    fixed = ",".join(f"{key}={value}" for key, value in settings_of("lightgbm").items())
    with pytest.raises(InputError, match="no setting left to tune"):
        open_settings(f"lightgbm:{fixed}")


def test_without_optuna_the_error_says_how_to_install_it():
    code = "import sys; sys.modules['optuna'] = None; import shelfcast.tuning.searches"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "InputError: Tuning needs Optuna" in error and "pip install '.[tune]'" in error
