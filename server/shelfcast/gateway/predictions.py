"""Putting predictions into their message without touching each number in Python."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from shelfcast.service.snapshot import Predictions
from shelfcast_client.v1.forecast_pb2 import Prediction, PredictStockResponse

UNKNOWN_SERIES = "unknown series: the table stock has no row with this store and sku"


def add_predictions(
    response: PredictStockResponse, series: Sequence[tuple[str, str]], predictions: Predictions
) -> None:
    """On the wire a list of floats is a short header and then the floats, as they lie in memory."""
    count, _, horizon = predictions.figures.shape
    headers = _headers(horizon)
    fields = np.empty((count, 2, headers.shape[1] + 4 * horizon), np.uint8)
    fields[:, :, : headers.shape[1]] = headers
    fields[:, :, headers.shape[1] :] = predictions.figures.astype("<f4", copy=False).view(np.uint8)
    wire, width, add = fields.tobytes(), 2 * fields.shape[2], response.predictions.add
    for start, (store, sku), as_of in zip(range(0, len(wire), width), series, predictions.as_of, strict=True):
        if as_of:
            add(store=store, sku=sku, as_of=as_of).MergeFromString(wire[start : start + width])
        else:
            add(store=store, sku=sku, error=UNKNOWN_SERIES + predictions.in_region)


@cache
def _headers(horizon: int) -> NDArray[np.uint8]:
    zeros = [0.0] * horizon
    samples = Prediction(residual_stock=zeros), Prediction(stockout_risk=zeros)
    return np.array([list(sample.SerializeToString()[: -4 * horizon]) for sample in samples], np.uint8)
