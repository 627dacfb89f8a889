"""LightGBM's trees, as a part of a model."""

from typing import Any

import lightgbm
import numpy as np
import torch
from torch import Tensor, nn

from shelfcast.arrays import Floats
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models.tabular import Rows

PATIENCE = 20
_ALWAYS = {"max_bin": 63, "deterministic": True, "force_col_wise": True, "verbosity": -1}


class Trees(nn.Module):
    """Saved in LightGBM's own text format."""

    booster: lightgbm.Booster

    def fit(self, rows: Rows, held: Rows, lesson: Lesson, rounds: int, **parameters: Any) -> None:
        """Stops when `held` gets no better."""
        taught, checked = (
            lightgbm.Dataset(part.features, part.ratio, weight=part.weight) for part in (rows, held)
        )
        self.booster = lightgbm.train(
            _ALWAYS | parameters | {"seed": lesson.seed % 2**31},
            taught,
            rounds,
            [checked],
            callbacks=[
                lightgbm.early_stopping(PATIENCE, verbose=False),
                lambda state: lesson.progress(state.iteration + 1, rounds),
            ],
        )

    def score(self, features: Floats) -> Floats:
        """The log of a mean, or of the odds."""
        return np.asarray(self.booster.predict(features, raw_score=True))

    def get_extra_state(self) -> Tensor:
        return torch.frombuffer(bytearray(self.booster.model_to_string().encode()), dtype=torch.uint8)

    def set_extra_state(self, state: Tensor) -> None:
        self.booster = lightgbm.Booster(model_str=state.cpu().numpy().tobytes().decode())
