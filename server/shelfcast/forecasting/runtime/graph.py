"""Copies of the TCN, run by ONNX Runtime."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from shelfcast.arrays import Tensors
from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.runtime.combining import combined
from shelfcast.forecasting.tensors import INPUTS
from shelfcast.onnx_sessions import cpu_session
from shelfcast.periods import Period


def graph_file(period: Period) -> Path:
    return Path(__file__).with_name(f"tcn-{period}.onnx")


@cache
def _session(period: Period) -> Any:
    return cpu_session(graph_file(period).read_bytes(), threads=1)  # callers run batches side by side


class Graph:
    def __init__(self, card: ModelCard, weights: Tensors) -> None:
        """`weights` is a TCNEnsemble's `state_dict`. A KeyError names one that does not fit the card."""
        self._session, self._days, self._widths = _session(card.period), card.period.days, weights["widths"]
        shapes = {each.name: each.shape for each in self._session.get_inputs() if each.name not in INPUTS}
        for place, column in enumerate(ID_COLUMNS):
            shapes[f"embeddings.{place}.weight"][0] = len(card.known[column]) + 1
        self._members = [
            {name: weights[f"members.{member}.{name}"] for name in shapes}
            for member in range(int(card.settings["copies"]))
        ]
        for member in self._members:
            for name, values in member.items():
                if list(values.shape) != shapes[name] or values.dtype != np.float32:
                    raise KeyError(name)

    def run(self, tensors: Tensors) -> Tensors:
        if len(tensors["ids"]) == 1:  # a lone row takes other kernels, which round otherwise
            twice = self.run({name: values.repeat(2, 0) for name, values in tensors.items()})
            return {name: values[:1] for name, values in twice.items()}
        outlooks = [self._session.run(None, tensors | member) for member in self._members]
        maker = np.zeros((len(tensors["ids"]), 1), np.int64)
        return combined(outlooks, tensors["open"], self._widths, self._days) | {"maker": maker}
