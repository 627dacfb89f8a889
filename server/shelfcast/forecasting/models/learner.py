"""The one interface of all models."""

import threading
from typing import Any, ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from shelfcast.arrays import Floats, Tensors
from shelfcast.device import best_device
from shelfcast.errors import InputError
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.batches import Batch
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models import Setting, learner_named

_ONE_AT_A_TIME = threading.Lock()  # torch and the tree libraries take all cores by themselves


class Learner(nn.Module):
    """Built from its card, then fitted or given a saved `state_dict`, which holds all that it has learned.

    A series' forecast depends neither on the others in its batch nor on the horizon.
    """

    space: ClassVar[dict[str, Setting]] = {}
    classifies: ClassVar[bool] = False  # it has a `stockout_chance`
    resumes: ClassVar[bool] = False  # it can go on from a lesson's `start`

    def __init__(self, card: ModelCard) -> None:
        super().__init__()
        self.card, self.settings = card, card.settings

    def fit(self, lesson: Lesson) -> None:
        raise NotImplementedError

    def forward(self, batch: Batch) -> Batch:
        """From tensors.INPUTS to the `mean`, `spread` and `quantiles` of tensors.OUTPUTS."""
        raise NotImplementedError

    def maker(self, batch: Batch) -> Tensor:
        """Which of the card's `makers` forecasts each series."""
        return torch.zeros_like(batch["ids"][:, 0])

    def on_trial(self, batch: Batch) -> Batch:
        """The forecast of the part of it that was not fitted to the lesson's `trial`."""
        return self.forward(batch)

    def stockout_chance(self, batch: Batch, stock: Tensor) -> Tensor:
        """That `stock` (batch,) has not met all demand by each period, shape (batch, horizon)."""
        raise NotImplementedError

    @classmethod
    def restored(cls, card: ModelCard, weights: Tensors) -> Learner:
        learner = cls(card)
        learner.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
        return learner.to(best_device())

    def weights(self) -> Tensors:
        return {name: values.cpu().numpy() for name, values in self.state_dict().items()}

    @torch.inference_mode()
    def run(self, tensors: Tensors) -> Tensors:
        """From tensors.INPUTS to tensors.OUTPUTS."""
        with _ONE_AT_A_TIME:
            batch = _as_batch(tensors)
            outputs = self(batch) | {"maker": self.maker(batch)[:, None]}
        return {name: values.cpu().numpy() for name, values in outputs.items()}

    @torch.inference_mode()
    def classify(self, tensors: Tensors) -> Floats:
        """`stockout_chance`, from tensors.INPUTS and the `stock`."""
        batch = _as_batch(tensors)
        return self.stockout_chance(batch, batch["stock"]).cpu().numpy()


def _as_batch(tensors: Tensors) -> Batch:
    return {name: torch.tensor(values, device=best_device()) for name, values in tensors.items()}


def taught(card: ModelCard, lesson: Lesson) -> Learner:
    kind = learner_named(card.name)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(lesson.seed)
        learner = kind(card).to(best_device())
        learner.fit(lesson)
    return learner


def too_short(card: ModelCard) -> InputError:
    return InputError(
        f"sales: too short a history for the model {card.family}, which needs sales to learn from and "
        "other, recent periods to be checked on. The default model, tcn, needs neither."
    )


class Stored(nn.Module):
    """An array whose shape is known only after fitting, kept in the `state_dict`."""

    def __init__(self) -> None:
        super().__init__()
        self.values: NDArray[Any] = np.zeros(0)

    def get_extra_state(self) -> Tensor:
        return torch.tensor(np.ascontiguousarray(self.values))

    def set_extra_state(self, state: Tensor) -> None:
        self.values = state.cpu().numpy()
