"""Models that learn each period's mean, and share one small network that puts a distribution around it."""

import copy

import torch
from torch import Tensor, nn

from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.demand import LEVELS
from shelfcast.forecasting.learning.batches import Batch, Outlook, in_chunks, thinned
from shelfcast.forecasting.learning.calibration import calibrated, fit_widths, keep_what_holds
from shelfcast.forecasting.learning.fitting import Fitter, Schedule, fit_together, single_threaded
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models.learner import Learner
from shelfcast.forecasting.models.textbook import clock_of, drift_of, skewed_quantiles, total_facts
from shelfcast.forecasting.tensors import INPUTS
from shelfcast.periods import Period

HIDDEN = 24
MOST_SAMPLES = (7000, 200)  # for the usual horizon and the longest
MOST_STEPS, LEARNING_RATE, WEIGHT_DECAY = 300, 1e-2, 0.05


class Surround(nn.Module):
    """Corrects the textbook spread of a batch that has each period's `mean` and `variance`."""

    def __init__(self, period: Period) -> None:
        super().__init__()
        self.period = period
        self.state = nn.Linear(INPUTS["context"].dims[0], HIDDEN)
        self.ahead = nn.Linear(INPUTS["future"].dims[1], HIDDEN)
        self.period_head, self.total_mix = nn.Linear(HIDDEN, 1), nn.Linear(HIDDEN + 4, HIDDEN)
        self.total_head = nn.Linear(HIDDEN, len(LEVELS) + 2)
        for parameter in (*self.period_head.parameters(), *self.total_head.parameters()):
            nn.init.zeros_(parameter)

    def forward(self, batch: Batch, leads: Tensor) -> Outlook:
        level, noise, doubt = batch["scales"][:, :, None].unbind(1)
        mean, variance = batch["mean"] * batch["open"], batch["variance"] * batch["open"]
        lead = torch.arange(1, mean.shape[1] + 1, device=mean.device)
        drift = drift_of(doubt, lead, self.period)
        hidden = torch.relu(self.ahead(batch["future"]) + self.state(batch["context"])[:, None])
        widen = self.period_head(hidden)[..., 0].clamp(-4, 4).exp()
        spread = (variance + drift * mean**2 + 1e-12).sqrt() * widen

        so_far = (lead[None] <= lead[leads, None]).to(mean.dtype)
        total = mean @ so_far.T + 1e-6 * level
        sd = (variance @ so_far.T + 1e-6 * level * noise + drift[:, leads] * total**2).sqrt()
        pooled = so_far @ (mean[..., None] * hidden) / total[..., None]
        facts = total_facts(total, sd, level * lead[leads], clock_of(lead[leads], self.period))
        corrections = self.total_head(torch.relu(self.total_mix(torch.cat([pooled, facts], 2))))
        return Outlook(mean, spread, skewed_quantiles(total, sd, corrections))


class MeanLearner(Learner):
    widths: Tensor

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.surround = Surround(card.period)
        self.register_buffer("widths", torch.zeros(2, 2))

    def fit_moments(self, lesson: Lesson) -> None:
        """Learn from all periods but those of the lesson's fold."""
        raise NotImplementedError

    def moments(self, batch: Batch) -> Batch:
        """The `mean` and `variance` of a fully open period's demand, each of shape (batch, horizon)."""
        raise NotImplementedError

    def fit(self, lesson: Lesson) -> None:
        self.fit_moments(lesson)
        pools = [thinned(pool, most) for pool, most in zip(lesson.pools(), MOST_SAMPLES, strict=True)]
        pools = [pool | in_chunks(self.moments, pool) for pool in pools]
        trials = [
            (self.surround, batch | in_chunks(self.moments, batch)) for batch in [lesson.trial()] if batch
        ]
        schedule = Schedule(min(lesson.steps, MOST_STEPS), LEARNING_RATE, WEIGHT_DECAY, lesson.noise)
        start = copy.deepcopy(self.surround)
        with single_threaded():
            fitter = Fitter(self.surround, pools, schedule, lesson.rng(0), lesson.fold)
            fit_together([fitter], schedule.steps, lesson.progress)
            keep_what_holds(self.surround, start, trials, lesson.leads)
            self.widths.copy_(fit_widths(trials, lesson.leads, self.card.period.days))

    def forward(self, batch: Batch) -> Batch:
        return calibrated([self.surround], batch | self.moments(batch), self.widths, self.card.period.days)
