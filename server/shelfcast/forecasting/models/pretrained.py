"""The weights that a TCN starts from. They come with the package."""

from pathlib import Path

import safetensors.torch

from shelfcast.forecasting.models.network import Network
from shelfcast.periods import Period

FOLDER = Path(__file__).with_name("weights")
_OWN = ("embeddings.", "encoder.attention.")  # these are not pretrained, and start with no effect


def _file(period: Period) -> Path:
    return FOLDER / f"tcn-{period}.safetensors"


def load_pretrained(network: Network, period: Period) -> None:
    own = {name: weights for name, weights in network.state_dict().items() if name.startswith(_OWN)}
    network.load_state_dict(safetensors.torch.load_file(_file(period)) | own)


def save_pretrained(network: Network, period: Period) -> None:
    shared = {name: weights for name, weights in network.state_dict().items() if not name.startswith(_OWN)}
    _file(period).write_bytes(safetensors.torch.save(shared))
