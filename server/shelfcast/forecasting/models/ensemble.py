"""Several copies of a network, averaged and calibrated. The backbones differ in their encoder alone."""

import copy
from collections.abc import Callable
from typing import ClassVar, cast

import torch
from torch import Tensor, nn

from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.batches import Batch
from shelfcast.forecasting.learning.calibration import calibrated, fit_widths, keep_what_holds
from shelfcast.forecasting.learning.fitting import Fitter, Schedule, fit_together, single_threaded
from shelfcast.forecasting.learning.folds import FOLDS, Fold
from shelfcast.forecasting.learning.lesson import USUAL_SAMPLES, Lesson, held_back
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.learner import Learner
from shelfcast.forecasting.models.network import Encoder, Network
from shelfcast.forecasting.models.pretrained import load_pretrained

MOST_SAMPLES = 100_000
FITTING = {"rate": Setting(4e-3, 3e-4, 3e-2, log=True), "decay": Setting(0.02, 1e-3, 1.0, log=True)}


def copies(default: int) -> Setting:
    return Setting(default, 1, FOLDS, whole=True, tuned=False)


class Ensemble(Learner):
    space: ClassVar = FITTING | {"copies": copies(1)}
    encoder: ClassVar[Callable[[], Encoder]]
    kept: Tensor  # the share of the training that held up on held-back periods
    widths: Tensor

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        count = int(self.settings["copies"])
        self.members = nn.ModuleList(Network(card, type(self).encoder()) for _ in range(count))
        self.register_buffer("kept", torch.tensor(1.0))
        self.register_buffer("widths", torch.zeros(2, 2))

    @property
    def networks(self) -> list[Network]:
        return [cast(Network, member) for member in self.members]

    def fit(self, lesson: Lesson) -> None:
        networks = self.networks
        if self.settings.get("pretrained"):
            for network in networks:
                load_pretrained(network, self.card.period)
        start = copy.deepcopy(self.members)
        schedule = Schedule(lesson.steps, self.settings["rate"], self.settings["decay"], lesson.noise)
        pools = lesson.pools(min(USUAL_SAMPLES * len(networks), MOST_SAMPLES))
        folds = [Fold.of_member(n, len(networks), lesson.panel.timeline) for n in range(len(networks))]
        fitters = [
            Fitter(network, pools, schedule, lesson.rng(n), folds[n]) for n, network in enumerate(networks)
        ]
        unseen = [held_back(pools[0], fold) for fold in folds]
        trials = [(network, batch) for network, batch in zip(networks, unseen, strict=True) if batch]
        with single_threaded():
            fit_together(fitters, lesson.steps, lesson.progress)
            self.kept.fill_(keep_what_holds(self.members, start, trials, lesson.leads))
            self.widths.copy_(fit_widths(trials, lesson.leads, self.card.period.days))

    def forward(self, batch: Batch) -> Batch:
        return calibrated(self.networks, batch, self.widths, self.card.period.days)

    def on_trial(self, batch: Batch) -> Batch:
        return calibrated(self.networks[:1], batch, self.widths, self.card.period.days)
