"""Several copies of a network, averaged and calibrated. The backbones differ in their encoder alone."""

import copy
from collections.abc import Callable
from typing import ClassVar, cast

import torch
from torch import Tensor, nn

from shelfcast.arrays import Tensors
from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.learning.batches import Batch
from shelfcast.forecasting.learning.calibration import calibrated, fit_widths, keep_share, keep_what_holds
from shelfcast.forecasting.learning.fitting import Fitter, Schedule, fit_together, single_threaded
from shelfcast.forecasting.learning.folds import FOLDS, Fold
from shelfcast.forecasting.learning.lesson import USUAL_SAMPLES, Lesson, held_back
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.learner import Learner
from shelfcast.forecasting.models.network import Encoder, Network
from shelfcast.forecasting.models.pretrained import load_pretrained

MOST_SAMPLES = 100_000
WARM_RATE = 0.06
FITTING = {"rate": Setting(4e-3, 3e-4, 3e-2, log=True), "decay": Setting(0.02, 1e-3, 1.0, log=True)}


def copies(default: int) -> Setting:
    return Setting(default, 1, FOLDS, whole=True, tuned=False)


class Ensemble(Learner):
    space: ClassVar = FITTING | {"copies": copies(1)}
    resumes = True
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
        if lesson.start:
            self._resume(lesson.start.card, lesson.start.weights)
        elif self.settings.get("pretrained"):
            for network in networks:
                load_pretrained(network, self.card.period)
        start = copy.deepcopy(self.members)
        rate = self.settings["rate"] * (WARM_RATE if lesson.start else 1)
        schedule = Schedule(lesson.steps, rate, self.settings["decay"], lesson.noise)
        pools = lesson.pools(min(USUAL_SAMPLES * len(networks), MOST_SAMPLES))
        folds = [Fold.of_member(n, len(networks), lesson.panel.timeline) for n in range(len(networks))]
        fitters = [
            Fitter(network, pools, schedule, lesson.rng(n), folds[n]) for n, network in enumerate(networks)
        ]
        unseen = [held_back(pools[0], fold) for fold in folds]
        trials = [(network, batch) for network, batch in zip(networks, unseen, strict=True) if batch]
        with single_threaded():
            fit_together(fitters, lesson.steps, lesson.progress)
            if lesson.start:  # it has seen the periods now held back, so its calibration stands
                keep_share(self.members, start, self.members.parameters(), float(self.kept))
            else:
                self.kept.fill_(keep_what_holds(self.members, start, trials, lesson.leads))
                self.widths.copy_(fit_widths(trials, lesson.leads, self.card.period.days))

    def _resume(self, earlier: ModelCard, weights: Tensors) -> None:
        """Stores, categories and items keep what was learned of them. New ones start as the unknown one."""
        state = {name: torch.tensor(values) for name, values in weights.items()}
        for place, column in enumerate(ID_COLUMNS):
            numbers = {value: number for number, value in enumerate(earlier.known[column], 1)}
            rows = [0, *(numbers.get(value, 0) for value in self.card.known[column])]
            for member in range(len(self.members)):
                name = f"members.{member}.embeddings.{place}.weight"
                state[name] = state[name][rows]
        self.load_state_dict(state)

    def forward(self, batch: Batch) -> Batch:
        return calibrated(self.networks, batch, self.widths, self.card.period.days)

    def on_trial(self, batch: Batch) -> Batch:
        return calibrated(self.networks[:1], batch, self.widths, self.card.period.days)
