"""Putting predictions into their message without touching each number in Python."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from shelfcast.service.answering.snapshot import Predictions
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
    width = 2 * fields.shape[2]
    figures = fields.reshape(-1).view(f"V{width}").tolist()
    if None in predictions.as_of:
        error = UNKNOWN_SERIES + predictions.in_region
        for (store, sku), as_of, own in zip(series, predictions.as_of, figures, strict=True):
            if as_of:
                response.MergeFromString(_opening((store, sku), as_of, width) + own)
            else:
                response.predictions.add(store=store, sku=sku, error=error)
    else:
        openings = map(_opening, series, predictions.as_of, repeat(width))
        response.MergeFromString(b"".join(chain.from_iterable(zip(openings, figures, strict=True))))


@lru_cache(maxsize=65_536)
def _opening(series: tuple[str, str], as_of: str, width: int) -> bytes:
    """A prediction within its response, up to the `width` bytes of its figures."""
    names = Prediction(store=series[0], sku=series[1], as_of=as_of).SerializeToString()
    tag, length = bytearray([PredictStockResponse.PREDICTIONS_FIELD_NUMBER << 3 | 2]), len(names) + width
    while length > 127:  # a varint
        tag.append(length & 127 | 128)
        length >>= 7
    return bytes([*tag, length]) + names


@cache
def _headers(horizon: int) -> NDArray[np.uint8]:
    zeros = [0.0] * horizon
    samples = Prediction(residual_stock=zeros), Prediction(stockout_risk=zeros)
    return np.array([list(sample.SerializeToString()[: -4 * horizon]) for sample in samples], np.uint8)
