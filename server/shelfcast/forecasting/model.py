"""A trained model: running it, saving it and loading it."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from safetensors import SafetensorError

from shelfcast.arrays import Floats, Tensors
from shelfcast.device import best_device
from shelfcast.errors import InputError
from shelfcast.forecasting.card import CARD_FILE, ModelCard
from shelfcast.forecasting.learning.batches import Batch
from shelfcast.forecasting.models import learner_named
from shelfcast.forecasting.models.learner import Learner

WEIGHTS_FILE, CHOICE_FILE = "weights.safetensors", "choice.txt"


@dataclass(frozen=True)
class Model:
    learner: Learner

    @property
    def card(self) -> ModelCard:
        return self.learner.card

    def run(self, tensors: Tensors) -> Tensors:
        """From tensors.INPUTS to tensors.OUTPUTS."""
        with torch.inference_mode():
            batch = _as_batch(tensors)
            outputs = self.learner(batch) | {"maker": self.learner.maker(batch)[:, None]}
        return {name: values.cpu().numpy() for name, values in outputs.items()}

    def stockout_chance(self, tensors: Tensors, stock: Floats) -> Floats:
        with torch.inference_mode():
            batch = _as_batch(tensors | {"stock": stock.astype(np.float32)})
            return self.learner.stockout_chance(batch, batch["stock"]).cpu().numpy()

    def files(self) -> dict[str, bytes]:
        weights = safetensors.torch.save(self.learner.state_dict())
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
    def load(cls, folder: Path) -> "Model":
        try:
            card = ModelCard.from_json((folder / CARD_FILE).read_bytes())
            weights = (folder / WEIGHTS_FILE).read_bytes()
            if card.sha256 not in ("", hashlib.sha256(weights).hexdigest()):  # format 1 has none
                raise SafetensorError("the digest differs")
            learner = learner_named(card.name)(card)
            learner.load_state_dict(safetensors.torch.load(weights))
        except OSError as error:
            raise InputError(
                f"{error.filename}: {error.strerror}. `shelfcast train` saves a model."
            ) from error
        except (SafetensorError, RuntimeError, KeyError) as error:
            raise InputError(
                f"{folder / WEIGHTS_FILE}: damaged, or not this card's weights. Train again."
            ) from error
        return cls(learner.to(best_device()))


def _as_batch(tensors: Tensors) -> Batch:
    return {name: torch.tensor(values, device=best_device()) for name, values in tensors.items()}
