"""Nearest neighbours: how the baseline fared in the past periods that looked most like this one."""

from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.spatial import KDTree

from shelfcast.arrays import Floats
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.learner import Stored
from shelfcast.forecasting.models.selection import telling_columns
from shelfcast.forecasting.models.tabular import Rows, Tabular

POOLED = 32  # one period's sales say little, and hundreds of neighbours are slow: close rows count as one
SLACK = 5.0


class Neighbours(Tabular):
    space: ClassVar = {
        "neighbours": Setting(12, 1, 100, log=True, whole=True),
        "columns": Setting(6, 1, 12, whole=True),
    }

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.columns, self.slopes, self.places, self.outcomes = (Stored() for _ in range(4))

    def fit_rows(self, rows: Rows, held: Rows, lesson: Lesson) -> None:
        self.columns.values, self.slopes.values = telling_columns(rows, int(self.settings["columns"]))
        places = self._placed(rows.features)
        order = KDTree(places, leafsize=POOLED // 4).indices
        starts = np.arange(0, len(order), POOLED)
        self.places.values = np.add.reduceat(places[order], starts) / np.diff([*starts, len(order)])[:, None]
        outcomes = np.column_stack([rows.ratio * rows.weight, rows.weight])
        self.outcomes.values = np.add.reduceat(outcomes[order], starts)

    def lift(self, features: Floats) -> Floats:
        count = min(int(self.settings["neighbours"]), len(self.places.values))
        nearest = self._index.query(self._placed(features), range(1, count + 1), eps=1)[1]
        sold, guessed = self.outcomes.values[nearest].sum(1).T
        return np.log((sold + SLACK) / (guessed + SLACK))

    def _placed(self, features: Floats) -> Floats:
        """A feature counts in the distance by how much it moves demand."""
        return features[:, self.columns.values] * self.slopes.values

    @cached_property
    def _index(self) -> KDTree:
        return KDTree(self.places.values)
