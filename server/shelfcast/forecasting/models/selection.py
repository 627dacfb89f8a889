"""Picking a few features, for the learners that cannot cope with all of them."""

import numpy as np

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.models.tabular import Rows

RIDGE, MOST_RATIO = 1e-3, 20


def telling_columns(rows: Rows, count: int) -> tuple[Ints, Floats]:
    """Forward selection: each column explains most of what the others left. Gives them and their slopes."""
    table = np.column_stack([rows.features, rows.ratio.clip(max=MOST_RATIO)])
    table = (table - np.average(table, 0, rows.weight)) * np.sqrt(rows.weight / len(table))[:, None]
    covariance = (table.T @ table).astype(np.float64) + RIDGE * np.eye(table.shape[1])
    left, chosen = covariance.copy(), list[int]()
    for _ in range(count):
        gain = left[:-1, -1] ** 2 / np.maximum(left.diagonal()[:-1], RIDGE)
        gain[chosen] = -1
        chosen.append(best := int(gain.argmax()))
        left -= np.outer(left[best], left[best]) / left[best, best]
    return np.array(chosen), np.linalg.solve(covariance[np.ix_(chosen, chosen)], covariance[chosen, -1])
