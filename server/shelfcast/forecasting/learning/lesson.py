"""What every model learns from: one panel, the same samples of it, and the same periods held back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from shelfcast.arrays import Ints
from shelfcast.device import best_device
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.features.panel import Panel
from shelfcast.forecasting.learning.batches import Batch, on_device, take
from shelfcast.forecasting.learning.folds import Fold
from shelfcast.forecasting.learning.losses import masked
from shelfcast.forecasting.learning.samples import draw_pools
from shelfcast.forecasting.tensors import TRAINED_HORIZONS

if TYPE_CHECKING:
    from shelfcast.forecasting.model import Model

USUAL_SAMPLES, TRIAL_SAMPLES = 36_000, 3000
NOISE, MOST_NOISE = 25.0, 0.15


@dataclass(frozen=True)
class Lesson:
    panel: Panel
    card: ModelCard  # the facts of the shop, for no model in particular
    periods: int  # of known demand, over all series
    steps: int
    seed: int
    progress: Callable[[int, int], None]
    start: Model | None = None  # an earlier model of this shop, to go on from
    _drawn: dict[int, list[Batch]] = field(default_factory=dict)

    @property
    def ids(self) -> Ints:
        return self.card.ids(self.panel.groups.series)

    @property
    def noise(self) -> float:
        """In a short history the inputs that series share give the date away, and noise blurs them."""
        return min(NOISE / self.periods**0.5, MOST_NOISE)

    @property
    def fold(self) -> Fold:
        """What every model holds back; an ensemble of networks does so from its first copy."""
        return Fold.of_member(0, 1, self.panel.timeline)

    @property
    def leads(self) -> Tensor:
        """Where running totals are scored."""
        horizon = TRAINED_HORIZONS[self.card.period][0]
        steps = torch.linspace(1, horizon**0.5, 8, device=best_device())
        return torch.unique(steps.square().round().long()) - 1

    def rng(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, *purpose])

    def pools(self, most: int = USUAL_SAMPLES) -> list[Batch]:
        """Samples for the usual horizon, and a few for the longest."""
        count = min(self.periods, 2000 + 150 * self.steps, most)
        if count not in self._drawn:
            self._drawn.clear()  # they are large
            rng = np.random.default_rng(self.seed)
            self._drawn[count] = on_device(draw_pools(self.panel, count, self.ids, rng))
        return self._drawn[count]

    def trial(self) -> Batch | None:
        """The forecasts that models are calibrated and chosen on. None in a very short history."""
        batch = held_back(self.pools()[0], self.fold)
        return batch if batch and batch["open"].any() else None


def held_back(samples: Batch, fold: Fold) -> Batch | None:
    """The forecasts that start in the fold, closed where they leave it."""
    rows = fold.holds(samples["column"]).nonzero()[:, 0]
    if not len(rows):
        return None
    batch = take(samples, rows[:: len(rows) // TRIAL_SAMPLES + 1])
    return masked(batch, batch["known"] & fold.held_back(batch))
