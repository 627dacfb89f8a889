"""XGBoost's trees with a Poisson loss, on the features that the networks read."""

from typing import Any, ClassVar

import torch
import xgboost
from torch import Tensor

from shelfcast.arrays import Floats
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.tabular import Rows, Tabular

PATIENCE, BINS = 20, 64


class XGBoost(Tabular):
    """Saved in XGBoost's own JSON format."""

    space: ClassVar = {
        "rate": Setting(0.2, 0.02, 0.6, log=True),
        "depth": Setting(5, 2, 10, whole=True),
        "leaf_rows": Setting(150, 5, 2000, log=True, whole=True),
        "columns": Setting(0.4, 0.1, 1),
        "penalty": Setting(30, 0.1, 1000, log=True),
        "trees": Setting(150, 1, 5000, whole=True, tuned=False),
    }
    booster: xgboost.Booster

    def fit_rows(self, rows: Rows, held: Rows, lesson: Lesson) -> None:
        rounds = min(int(self.settings["trees"]), lesson.steps)

        class Report(xgboost.callback.TrainingCallback):
            def after_iteration(self, model: Any, epoch: int, evals_log: Any) -> bool:
                lesson.progress(epoch + 1, rounds)
                return False

        parameters = {
            "objective": "count:poisson",
            "eta": self.settings["rate"],
            "max_depth": int(self.settings["depth"]),
            "min_child_weight": self.settings["leaf_rows"],
            "colsample_bytree": self.settings["columns"],
            "lambda": self.settings["penalty"],
            "max_bin": BINS,
            "seed": lesson.seed,
        }
        taught = xgboost.QuantileDMatrix(rows.features, rows.ratio, weight=rows.weight, max_bin=BINS)
        checked = xgboost.DMatrix(held.features, held.ratio, weight=held.weight)
        callbacks = [xgboost.callback.EarlyStopping(rounds=PATIENCE, save_best=True), Report()]
        self.booster = xgboost.train(
            parameters, taught, rounds, evals=[(checked, "held")], callbacks=callbacks, verbose_eval=False
        )

    def lift(self, features: Floats) -> Floats:
        return self.booster.inplace_predict(features, predict_type="margin")

    def get_extra_state(self) -> Tensor:
        return torch.frombuffer(self.booster.save_raw("json"), dtype=torch.uint8)

    def set_extra_state(self, state: Tensor) -> None:
        self.booster = xgboost.Booster(model_file=bytearray(state.cpu().numpy().tobytes()))
