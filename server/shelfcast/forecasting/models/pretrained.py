"""The weights that every member starts from. They come with the package."""

from pathlib import Path

import safetensors.torch

from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.models.network import Network

FOLDER = Path(__file__).with_name("weights")


def _file(card: ModelCard) -> Path:
    return FOLDER / f"{card.name}-{card.period}.safetensors"


def load_pretrained(network: Network, card: ModelCard) -> None:
    """The embeddings are a shop's own, and stay at zero."""
    own = network.embeddings.state_dict(prefix="embeddings.")
    network.load_state_dict(safetensors.torch.load_file(_file(card)) | own)


def save_pretrained(network: Network, card: ModelCard) -> None:
    shared = {
        name: weights for name, weights in network.state_dict().items() if not name.startswith("embeddings.")
    }
    _file(card).write_bytes(safetensors.torch.save(shared))
