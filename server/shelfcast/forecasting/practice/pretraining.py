"""Making the pretrained weights from practice shops: `make weights` runs this."""

import sys
from datetime import date

import numpy as np
import torch
from rich.progress import track

from shelfcast.arrays import Tensors
from shelfcast.device import best_device
from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.forecasting.learning.batches import on_device
from shelfcast.forecasting.learning.fitting import Fitter, Schedule, single_threaded
from shelfcast.forecasting.learning.samples import draw_pools
from shelfcast.forecasting.models.network import Network
from shelfcast.forecasting.models.pretrained import save_pretrained
from shelfcast.forecasting.models.tcn import TCN
from shelfcast.forecasting.practice.dice import Dice
from shelfcast.forecasting.practice.shop import practice_shop
from shelfcast.periods import Period

SHOPS, SAMPLES_PER_SHOP = 1200, 500
STEPS, LEARNING_RATE, WEIGHT_DECAY = 24_000, 3e-3, 0.1


def pretrain(card: ModelCard, shops: int = SHOPS, steps: int = STEPS) -> Network:
    rng = np.random.default_rng(0)
    drawn = [_practise_on(Dice(seed, card.period), rng) for seed in track(range(shops), "Shops")]
    pools = [
        {name: np.concatenate([shop.pop(name) for shop in pool]) for name in list(pool[0])}
        for pool in zip(*drawn, strict=True)
    ]
    torch.manual_seed(0)
    network = Network(card, TCN()).to(best_device())
    network.embeddings.requires_grad_(False)
    fitter = Fitter(network, on_device(pools), Schedule(steps, LEARNING_RATE, WEIGHT_DECAY, noise=0.02), rng)
    with single_threaded():
        for step in track(range(steps), "Training"):
            fitter.fit(range(step, step + 1))
    return network


def _practise_on(dice: Dice, rng: np.random.Generator) -> list[Tensors]:
    panel = build_panel(practice_shop(dice), dice.calendar, horizon=0)
    pools = draw_pools(panel, SAMPLES_PER_SHOP, np.zeros((len(panel.lump), len(ID_COLUMNS)), np.int64), rng)
    for pool in pools:  # large and small shops count alike
        pool["weight"] /= (pool["weight"] * (pool["scales"][:, :1] + 0.3)).mean()
    return pools


def blank_card(name: str, period: Period) -> ModelCard:
    return ModelCard(name, period, date.min, True, {column: [] for column in ID_COLUMNS})


if __name__ == "__main__":
    card = blank_card(sys.argv[1], Period(sys.argv[2]))
    save_pretrained(pretrain(card), card.period)
