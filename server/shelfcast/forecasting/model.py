"""A trained model: running it, saving it and loading it. The default one needs no torch for that."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from shelfcast.arrays import Floats, Tensors
from shelfcast.errors import InputError
from shelfcast.forecasting.card import CARD_FILE, ModelCard
from shelfcast.forecasting.models import learner_named
from shelfcast.forecasting.runtime.graph import Graph

if TYPE_CHECKING:
    from shelfcast.forecasting.models.learner import Learner

WEIGHTS_FILE, CHOICE_FILE = "weights.safetensors", "choice.txt"


class Model:
    def __init__(self, card: ModelCard, weights: Tensors) -> None:
        self.card, self.weights = card, weights
        self._graph = Graph(card, weights) if card.family == "tcn" else None

    @classmethod
    def of(cls, learner: Learner) -> Model:
        model = cls(learner.card, learner.weights())
        model.learner = learner
        return model

    @cached_property
    def learner(self) -> Learner:
        """The model in torch, on a GPU if there is one."""
        return learner_named(self.card.name).restored(self.card, self.weights)

    def run(self, tensors: Tensors) -> Tensors:
        """From tensors.INPUTS to tensors.OUTPUTS."""
        return (self._graph or self.learner).run(tensors)

    def stockout_chance(self, tensors: Tensors, stock: Floats) -> Floats:
        return self.learner.classify(tensors | {"stock": stock.astype(np.float32)})

    def files(self) -> dict[str, bytes]:
        weights = safetensors.numpy.save(self.weights)
        choice = "\n".join(self.card.choice or [f"{self.card.name} makes every forecast."])
        return {
            WEIGHTS_FILE: weights,
            CARD_FILE: replace(self.card, sha256=hashlib.sha256(weights).hexdigest()).to_json().encode(),
            CHOICE_FILE: f"{choice}\n".encode(),
        }

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files().items():
            (folder / name).write_bytes(content)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], folder: Path = Path()) -> Model:
        """`folder` is for errors."""
        card = ModelCard.from_json(files[CARD_FILE])
        try:
            if card.sha256 not in ("", hashlib.sha256(files[WEIGHTS_FILE]).hexdigest()):  # format 1 has none
                raise SafetensorError("the digest differs")
            model = cls(card, safetensors.numpy.load(files[WEIGHTS_FILE]))
            _ = model._graph or model.learner  # weights that do not fit fail here, not in a forecast
        except (SafetensorError, RuntimeError, KeyError) as error:
            raise InputError(
                f"{folder / WEIGHTS_FILE}: damaged, or not this card's weights. Train again."
            ) from error
        return model

    @classmethod
    def load(cls, folder: Path) -> Model:
        try:
            files = {name: (folder / name).read_bytes() for name in (CARD_FILE, WEIGHTS_FILE)}
        except OSError as error:
            raise InputError(
                f"{error.filename}: {error.strerror}. `shelfcast train` saves a model."
            ) from error
        return cls.from_files(files, folder)
