"""Gradient-boosted trees with a Poisson loss, on the features that the networks read."""

from typing import ClassVar

from shelfcast.arrays import Floats
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.boosting import Trees
from shelfcast.forecasting.models.tabular import Rows, Tabular


class LightGBM(Tabular):
    space: ClassVar = {
        "rate": Setting(0.15, 0.02, 0.6, log=True),
        "leaves": Setting(24, 4, 128, log=True, whole=True),
        "leaf_rows": Setting(150, 5, 2000, log=True, whole=True),
        "columns": Setting(0.4, 0.1, 1),
        "penalty": Setting(30, 0.1, 1000, log=True),
        "trees": Setting(200, 1, 5000, whole=True, tuned=False),
    }

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.trees = Trees()

    def fit_rows(self, rows: Rows, held: Rows, lesson: Lesson) -> None:
        self.trees.fit(
            rows,
            held,
            lesson,
            min(int(self.settings["trees"]), lesson.steps),
            objective="poisson",
            learning_rate=self.settings["rate"],
            num_leaves=int(self.settings["leaves"]),
            min_data_in_leaf=int(self.settings["leaf_rows"]),
            feature_fraction=self.settings["columns"],
            lambda_l2=self.settings["penalty"],
            max_delta_step=2,
        )

    def lift(self, features: Floats) -> Floats:
        return self.trees.score(features)
