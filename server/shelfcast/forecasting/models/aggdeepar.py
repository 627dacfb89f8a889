"""DeepAR for each item, scaled so that a store's items add up to a boosted forecast of its total."""

from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.features.origins import Origins
from shelfcast.forecasting.learning.batches import Batch, in_chunks, on_device, tensor
from shelfcast.forecasting.learning.calibration import SHARES
from shelfcast.forecasting.learning.fitting import Schedule, fit_together, single_threaded
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.learning.samples import RECENCY_DAYS, samples_at
from shelfcast.forecasting.models import Setting, switch
from shelfcast.forecasting.models.boosting import Trees
from shelfcast.forecasting.models.deepar import DeepAR, LikelihoodFitter
from shelfcast.forecasting.models.means import MeanLearner
from shelfcast.forecasting.models.tabular import Rows, require_history
from shelfcast.forecasting.models.textbook import clock_of
from shelfcast.forecasting.tensors import STORE_CONTEXT, STORE_FUTURE, STORE_HISTORY, TRAINED_HORIZONS

TOTALS, SERIES_PER_TOTAL, TREES = 96, 64, 100  # a total is of one store from one forecast date
_BOOSTING = {"objective": "poisson", "num_leaves": 6, "min_data_in_leaf": 40, "feature_fraction": 0.5}


class AggDeepAR(MeanLearner):
    """The trees read only what a store's series share, so all of them get the same factor."""

    space: ClassVar = {
        "rate": Setting(8e-3, 5e-4, 3e-2, log=True),
        "decay": Setting(0.05, 1e-3, 1.0, log=True),
        "tweedie": switch(True),  # or else a Gaussian likelihood
        "totals": switch(True),  # or else DeepAR alone
    }
    kept: Tensor  # how far the totals are believed over the sum of the items

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.items, self.totals = DeepAR(card), Trees() if self.settings["totals"] else None
        self.register_buffer("kept", torch.tensor(0.0))

    def fit_moments(self, lesson: Lesson) -> None:
        schedule = Schedule(lesson.steps, self.settings["rate"], self.settings["decay"], lesson.noise)
        with single_threaded():
            fitter = LikelihoodFitter(self.items, lesson.pools(), schedule, lesson.rng(1), lesson.fold)
            fit_together([fitter], lesson.steps, lesson.progress)
        if self.totals:
            rows, held = self._past_totals(lesson)
            require_history(rows, held, self.card)
            self.totals.fit(rows, held, lesson, min(TREES, lesson.steps), **_BOOSTING)
            lift = self.totals.score(held.features)
            self.kept.fill_(min(SHARES, key=lambda share: held.deviance(share * lift)))

    def moments(self, batch: Batch) -> Batch:
        items: Batch = self.items(batch)
        if not self.totals:
            return items
        lift = tensor(self.totals.score(self._store_features(batch))).float().view_as(batch["open"])
        return {name: values * (self.kept * lift).exp() for name, values in items.items()}

    def _store_features(self, batch: Batch) -> Floats:
        """Shape (batch * horizon, features)."""
        count, horizon = batch["open"].shape
        recent = torch.cat([batch["context"][:, STORE_CONTEXT], batch["history"][:, -7:, STORE_HISTORY]], 1)
        clock = clock_of(torch.arange(1, horizon + 1, device=recent.device), self.card.period)
        parts = [batch["future"][..., STORE_FUTURE], recent[:, None].expand(-1, horizon, -1)]
        return torch.cat([*parts, clock.expand(count, -1, -1)], 2).flatten(0, 1).cpu().numpy()

    def _past_totals(self, lesson: Lesson) -> tuple[Rows, Rows]:
        """What stores sold against the sum of their items' forecasts: to learn from, and held back."""
        origins, starts = _whole_stores(lesson)
        horizon = TRAINED_HORIZONS[self.card.period][0]
        [batch] = on_device([samples_at(lesson.panel, origins, horizon, lesson.ids)])
        counted = batch["known"] * batch["weight"]
        sold, summed = (
            np.add.reduceat((counted * part).cpu().numpy(), starts).ravel()
            for part in (batch["demand"], in_chunks(self.items, batch)["mean"])
        )
        first = {name: values[tensor(starts)] for name, values in batch.items()}
        features, held = self._store_features(first), lesson.fold.held_back(first).cpu().numpy().ravel()

        def rows(chosen: Flags) -> Rows:
            chosen = chosen & (summed > 0)
            return Rows.of(features[chosen], sold[chosen] / summed[chosen], summed[chosen])

        return rows(~held), rows(held)


def _whole_stores(lesson: Lesson) -> tuple[Origins, Ints]:
    """A store's series, or a sample of them, on each of some dates; and where each such run starts."""
    panel, rng = lesson.panel, lesson.rng(2)
    past, store = panel.timeline.past, panel.groups.store
    first = max(int((panel.last_sale >= 0).any(0).argmax()), past - 2 * RECENCY_DAYS // panel.timeline.days)
    columns = np.linspace(first, past - 1, min(TOTALS, 20 + lesson.steps)).round().astype(np.int64)
    runs = []
    for column in columns:
        selling = np.flatnonzero(panel.last_sale[:, column] >= 0)
        runs.append(rng.permutation(selling[store[selling] == store[rng.choice(selling)]])[:SERIES_PER_TOTAL])
    sizes, series = np.array([len(run) for run in runs]), np.concatenate(runs)
    none = np.zeros_like(series)
    origins = Origins(
        series, columns.repeat(sizes), none, none, np.full(len(series), not lesson.card.reads_silences)
    )
    return origins, sizes.cumsum() - sizes
