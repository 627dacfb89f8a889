"""An attention TCN, statistics and ARFIMA features, fed to LightGBM; and a classifier of stock-outs."""

from typing import ClassVar

import numpy as np
import torch
from scipy.special import expit
from torch import Tensor, nn

from shelfcast.arrays import Floats
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.batches import Batch, in_chunks, tensor, thinned
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models import Setting, switch
from shelfcast.forecasting.models.boosting import Trees
from shelfcast.forecasting.models.ensemble import Ensemble
from shelfcast.forecasting.models.lightgbm import LightGBM
from shelfcast.forecasting.models.summaries import arfima, statistics
from shelfcast.forecasting.models.tabular import Rows, require_history
from shelfcast.forecasting.models.tcn import CHANNELS, TCN

CLASSIFIED_SAMPLES, CASES_PER_SAMPLE, CLASSIFIER_TREES = 12_000, 4, 80
LEAST_COVER, MOST_COVER = 1 / 8, 8  # of the stock that the classifier practises on, over the demand expected


class AttentiveTCN(TCN):
    """Each channel is turned up or down by its mean and its peak over the window. At first none is."""

    def __init__(self) -> None:
        super().__init__()
        gate = nn.Linear(CHANNELS // 4, CHANNELS)
        for parameter in gate.parameters():
            nn.init.zeros_(parameter)
        self.attention = nn.Sequential(nn.Linear(CHANNELS, CHANNELS // 4), nn.ReLU(), gate)

    def forward(self, history: Tensor) -> Tensor:
        periods = self.entry(history)
        gain = 2 * torch.sigmoid(self.attention(periods.mean(1)) + self.attention(periods.amax(1)))
        return gain * self.convolve(periods)


class AttentiveEnsemble(Ensemble):
    encoder = AttentiveTCN


class Hybrid(LightGBM):
    """The trees start from the network's forecast."""

    space: ClassVar = LightGBM.space | {
        "rate": Setting(0.1, 0.02, 0.6, log=True),
        "pretrained": switch(True),
    }
    classifies = True

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        settings = {name: setting.default for name, setting in Ensemble.space.items()}
        settings["pretrained"] = self.settings["pretrained"]
        self.network, self.classifier = AttentiveEnsemble(card.of_model("tcn", settings)), Trees()

    def described(self, batch: Batch) -> Batch:
        network, window = self.network.networks[0], batch["history"][..., 0]
        guess = network(batch | {"open": torch.ones_like(batch["open"])}, batch["ids"].new_zeros(1)).mean
        series = [super().described(batch)["series"], statistics(window), arfima(window)]
        return {"series": torch.cat([*series, network.encoder(batch["history"])], 1), "guess": guess}

    def fit(self, lesson: Lesson) -> None:
        self.network.fit(lesson)
        super().fit(lesson)
        pool, rng = thinned(lesson.pools()[0], CLASSIFIED_SAMPLES), lesson.rng(2)
        pool |= in_chunks(self.described, pool)
        held = lesson.fold.held_back(pool)
        rows, checked = (self._cases(pool, pool["known"] & part, rng) for part in (~held, held))
        require_history(rows, checked, self.card)
        rounds = min(CLASSIFIER_TREES, lesson.steps)
        self.classifier.fit(rows, checked, lesson, rounds, **_CLASSIFIER)

    def stockout_chance(self, batch: Batch, stock: Tensor) -> Tensor:
        batch = batch | self.described(batch)
        every = torch.ones_like(batch["open"], dtype=torch.bool)
        odds = self.classifier.score(self._with_stock(batch, every, stock[:, None].expand_as(every)))
        return tensor(expit(odds)).view_as(every).cummax(1).values

    def _cases(self, batch: Batch, known: Tensor, rng: np.random.Generator) -> Rows:
        """The books hold no past stock, so it is drawn. Periods that are not `known` count as closed."""
        batch = batch | {"open": known.float()}
        cover = tensor(rng.uniform(np.log(LEAST_COVER), np.log(MOST_COVER), known.shape)).float().exp()
        stock = ((batch["guess"] * known).cumsum(1) * cover).ceil() * tensor(rng.random(known.shape) > 0.03)
        share = max(CASES_PER_SAMPLE / known.shape[1], 1000 / max(int(known.sum()), 1))
        cells = known & tensor(rng.random(known.shape) < share)
        ran_out = ((batch["demand"] * known).cumsum(1) > stock)[cells].float().cpu().numpy()
        return Rows(self._with_stock(batch, cells, stock), ran_out, np.ones_like(ran_out))

    def _with_stock(self, batch: Batch, cells: Tensor, stock: Tensor) -> Floats:
        level, noise, _ = batch["scales"][:, :, None].unbind(1)
        expected = (batch["guess"] * batch["open"]).cumsum(1) + 1e-3 * level
        margin = (stock - expected) / (noise * expected + (0.2 * expected) ** 2).sqrt()
        facts = torch.stack([margin, stock / expected, expected / noise], 2)[cells]
        return np.hstack([self.features(batch, cells), facts.cpu().numpy()])


_CLASSIFIER = {"objective": "binary", "num_leaves": 12, "min_data_in_leaf": 100, "lambda_l2": 10}
