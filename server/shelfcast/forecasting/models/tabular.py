"""Models that read one row of features per series and future period, and correct a guess of its mean."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from shelfcast.arrays import Floats
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.batches import Batch, in_chunks, tensor
from shelfcast.forecasting.learning.calibration import SHARES
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models.learner import too_short
from shelfcast.forecasting.models.means import MeanLearner
from shelfcast.forecasting.models.textbook import clock_of

LAGS = 7
MOST_ROWS, ROWS_PER_STEP = 150_000, 300
FAR_ROWS, HELD_ROWS = 0.05, 0.2  # as shares of that
LEAST_LIFT, MOST_LIFT = -7, 6


@dataclass(frozen=True)
class Rows:
    """A Poisson fit of `ratio` with these weights is one of demand, with the first guess as its offset."""

    features: Floats  # (rows, features)
    ratio: Floats  # demand over the first guess
    weight: Floats  # 1 on average

    @classmethod
    def of(cls, features: Floats, ratio: Floats, weight: Floats) -> Rows:
        return cls(features, ratio, weight * len(weight) / np.maximum(weight.sum(), 1e-9))

    def deviance(self, lift: Floats) -> float:
        """Up to a constant."""
        return float(self.weight @ (np.exp(lift) - self.ratio * lift))


class Tabular(MeanLearner):
    kept: Tensor  # the share of the correction that held up on held-back periods

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.register_buffer("kept", torch.tensor(1.0))

    def fit_rows(self, rows: Rows, held: Rows, lesson: Lesson) -> None:
        """`held` may only tell when to stop."""
        raise NotImplementedError

    def lift(self, features: Floats) -> Floats:
        """The log of each row's correction."""
        raise NotImplementedError

    def described(self, batch: Batch) -> Batch:
        """The features of each `series` (batch, features), and the first `guess` (batch, horizon)."""
        series = torch.cat([batch["context"], batch["history"][:, -LAGS:, 0]], 1)
        return {"series": series, "guess": batch["baseline"]}

    def features(self, batch: Batch, cells: Tensor) -> Floats:
        """A row for each flagged period of a described batch."""
        sample, lead = cells.nonzero().unbind(1)
        parts = [batch["future"][sample, lead], batch["series"][sample], clock_of(lead + 1, self.card.period)]
        return torch.cat(parts, 1).cpu().numpy()

    def fit_moments(self, lesson: Lesson) -> None:
        most, rng = min(MOST_ROWS, 2000 + ROWS_PER_STEP * lesson.steps), lesson.rng(1)
        near, far = (pool | in_chunks(self.described, pool) for pool in lesson.pools())
        taught = [(pool, pool["known"] & ~lesson.fold.held_back(pool)) for pool in (near, far)]
        rows = self._rows([(*taught[0], most), (*taught[1], FAR_ROWS * most)], rng)
        held = self._rows([(near, near["known"] & lesson.fold.held_back(near), HELD_ROWS * most)], rng)
        require_history(rows, held, self.card)
        self.fit_rows(rows, held, lesson)
        lift = self.lift(held.features).clip(LEAST_LIFT, MOST_LIFT)
        self.kept.fill_(min(SHARES, key=lambda share: held.deviance(share * lift)))

    def moments(self, batch: Batch) -> Batch:
        batch = batch | self.described(batch)
        lift = self.lift(self.features(batch, torch.ones_like(batch["open"], dtype=torch.bool)))
        lifts = tensor(lift.astype(np.float32)).clamp(LEAST_LIFT, MOST_LIFT).view_as(batch["open"])
        mean = batch["guess"] * (self.kept * lifts).exp()
        return {"mean": mean, "variance": batch["scales"][:, 1:2] * mean}

    def _rows(self, sources: list[tuple[Batch, Tensor, float]], rng: np.random.Generator) -> Rows:
        """From each batch, about as many of its flagged periods as are wanted."""
        parts = []
        for batch, cells, wanted in sources:
            cells = cells & tensor(rng.random(cells.shape, np.float32) < wanted / max(int(cells.sum()), 1))
            guess = batch["guess"].clamp(min=1e-9)
            ratio, weight = batch["demand"] / guess, batch["weight"] * guess
            parts.append(
                (self.features(batch, cells), ratio[cells].cpu().numpy(), weight[cells].cpu().numpy())
            )
        return Rows.of(*map(np.concatenate, zip(*parts, strict=True)))


def require_history(rows: Rows, held: Rows, card: ModelCard) -> None:
    if not rows.ratio.any() or not len(held.ratio):
        raise too_short(card)
