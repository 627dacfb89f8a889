"""The rack and auto, with parts whose errors are known."""

import re

import numpy as np
import pytest
import torch

from shelfcast.errors import InputError
from shelfcast.forecasting.model import CHOICE_FILE
from shelfcast.forecasting.models import auto, committee
from shelfcast.forecasting.prediction import predict
from shelfcast.forecasting.training import teach
from tests.forecasting.models.shop import EARLIER, figures, shop


@pytest.fixture
def biased(monkeypatch, trained):
    """Makes each name's part the linear model, times a factor that may depend on the series' level."""
    sound = trained("linear").learner

    def arrange(**factors):
        def taught(card, lesson):
            class Part(committee.Learner):
                def forward(self, batch):
                    factor = factors.get(card.name, lambda level: 5 + 0 * level)(batch["scales"][:, 0])
                    return {
                        name: (factor * values.movedim(0, -1)).movedim(-1, 0)
                        for name, values in sound(batch).items()
                    }

            return Part(card)

        monkeypatch.setattr(committee, "taught", taught)

    return arrange


def test_the_rack_gives_each_series_to_the_member_that_is_good_at_its_kind(biased, lesson, trained):
    biased(knn=lambda level: torch.where(level < 5, 1, 3), lstm=lambda level: torch.where(level < 5, 3, 1))
    rack = teach(lesson, "rack:depth=2")
    made_by = predict(shop(), EARLIER, 7, rack.card, rack.run).made_by
    assert made_by[[0, 1, 6, 7]].tolist() == ["rack: knn"] * 2 + ["rack: lstm"] * 2
    assert figures(rack)[[0, 1, 6, 7]] == pytest.approx(figures(trained("linear"))[[0, 1, 6, 7]], rel=1e-4)
    assert list(rack.card.parts) == ["knn", "lstm"]
    tree = r"if the .* is at most [\d.]+:\n +use knn .*\n(.*\n)* *otherwise:\n +use lstm "
    assert re.search(tree, rack.files()[CHOICE_FILE].decode())


def test_auto_takes_the_one_sound_model_alone(biased, lesson):
    biased(lightgbm=torch.ones_like)
    card = teach(lesson, "auto").card
    assert card.makers == ["auto: lightgbm"] and list(card.parts) == ["lightgbm"]


def test_auto_blends_two_models_that_err_in_opposite_ways(biased, lesson, trained):
    biased(tcn=lambda level: 0.5 + 0 * level, linear=lambda level: 1.5 + 0 * level)
    model = teach(lesson, "auto")
    assert {"tcn", "linear"} <= set(model.card.parts) or {"tcn", "lightgbm"} <= set(model.card.parts)
    assert figures(model)[..., 0].sum() == pytest.approx(figures(trained("linear"))[..., 0].sum(), rel=0.16)


def test_forecasts_that_are_not_numbers_are_left_out_by_auto_and_else_refused(biased, lesson):
    biased(tcn=torch.ones_like, lightgbm=lambda level: level * np.nan)
    assert "    lightgbm: its forecasts are not numbers" in teach(lesson, "auto").card.choice
    biased(tcn=lambda level: level * np.nan)
    with pytest.raises(InputError, match="The model auto gives forecasts that are not numbers"):
        figures(teach(lesson, "auto"))


def test_auto_says_what_it_had_no_time_for(lesson, trained):
    model = teach(lesson, "auto:seconds=0")
    assert "    lightgbm: no time left within 0 seconds" in model.card.choice
    assert figures(model) == pytest.approx(figures(trained("tcn")), rel=1e-3)  # torch beside ONNX Runtime


def test_auto_says_what_it_could_not_try(lesson, monkeypatch):
    def settings_of(name, usual=committee.settings_of):
        if name == "xgboost":
            raise InputError("it needs xgboost-cpu")
        return usual(name)

    monkeypatch.setattr(auto, "CANDIDATES", "knn xgboost")
    monkeypatch.setattr(committee, "settings_of", settings_of)
    assert "    xgboost: it needs xgboost-cpu" in teach(lesson, "auto").card.choice
