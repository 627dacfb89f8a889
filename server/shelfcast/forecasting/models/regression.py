"""Poisson regression on the features, and on the products of the most telling ones too."""

from typing import ClassVar

import numpy as np
from sklearn.linear_model import PoissonRegressor
from sklearn.preprocessing import PolynomialFeatures

from shelfcast.arrays import Floats
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.learner import Stored
from shelfcast.forecasting.models.selection import telling_columns
from shelfcast.forecasting.models.tabular import Rows, Tabular


class Linear(Tabular):
    space: ClassVar = {"penalty": Setting(100, 1, 10_000, log=True)}

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.bounds, self.coefficients = Stored(), Stored()

    def terms(self, features: Floats) -> Floats:
        """A line is not followed beyond the values that it was fitted to."""
        return features.clip(*self.bounds.values)

    def fit_rows(self, rows: Rows, held: Rows, lesson: Lesson) -> None:
        self.bounds.values = np.stack([rows.features.min(0), rows.features.max(0)])
        alpha = self.settings["penalty"] / len(rows.ratio)
        regression = PoissonRegressor(alpha=alpha, solver="newton-cholesky", tol=1e-3)
        regression.fit(self.terms(rows.features).astype(np.float64), rows.ratio, rows.weight)
        self.coefficients.values = np.r_[regression.intercept_, regression.coef_].astype(np.float32)

    def lift(self, features: Floats) -> Floats:
        return self.coefficients.values[0] + self.terms(features) @ self.coefficients.values[1:]


class Quadratic(Linear):
    space: ClassVar = Linear.space | {"squared": Setting(12, 2, 24, whole=True)}

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.columns = Stored()

    def terms(self, features: Floats) -> Floats:
        plain = super().terms(features)
        products = PolynomialFeatures((2, 2), include_bias=False).fit_transform(plain[:, self.columns.values])
        return np.hstack([plain, products])

    def fit_rows(self, rows: Rows, held: Rows, lesson: Lesson) -> None:
        self.columns.values = telling_columns(rows, int(self.settings["squared"]))[0]
        super().fit_rows(rows, held, lesson)
