"""A trained model: running it, saving it and loading it."""

from dataclasses import dataclass
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError

from shelfcast.arrays import Tensors
from shelfcast.errors import InputError
from shelfcast.forecasting.card import CARD_FILE, ModelCard
from shelfcast.forecasting.models.ensemble import Ensemble

WEIGHTS_FILE = "weights.safetensors"


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@dataclass(frozen=True)
class Model:
    card: ModelCard
    ensemble: Ensemble

    def run(self, tensors: Tensors) -> Tensors:
        """From tensors.INPUTS to tensors.OUTPUTS."""
        device = self.ensemble.widths.device
        with torch.inference_mode():
            outputs = self.ensemble(
                {name: torch.tensor(values, device=device) for name, values in tensors.items()}
            )
        return {name: values.cpu().numpy() for name, values in outputs.items()}

    def files(self) -> dict[str, bytes]:
        weights = safetensors.torch.save(self.ensemble.state_dict())
        return {WEIGHTS_FILE: weights, CARD_FILE: self.card.to_json().encode()}

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files().items():
            (folder / name).write_bytes(content)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            card = ModelCard.from_json((folder / CARD_FILE).read_bytes())
            ensemble = Ensemble(card)
            ensemble.load_state_dict(safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes()))
        except OSError as error:
            raise InputError(
                f"{error.filename}: {error.strerror}. `shelfcast train` saves a model."
            ) from error
        except (SafetensorError, RuntimeError) as error:
            raise InputError(
                f"{folder / WEIGHTS_FILE}: damaged, or not this card's weights. Train again."
            ) from error
        return cls(card, ensemble.to(best_device()))
