"""From an encoder's state and what is known ahead to the distribution of demand.

The network learns corrections to the baseline and to a textbook spread, and starts from none.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.demand import LEVELS, NORMAL_SCORES
from shelfcast.forecasting.models import encoder_named
from shelfcast.forecasting.tensors import INPUTS, TRAINED_HORIZONS

EMBEDDING, STATE, HIDDEN = 8, 96, 48
DRIFT_AT_ONCE, DRIFT_PER_DAY = 0.004, 0.0003  # variance of the level's log
Batch = dict[str, Tensor]


class Outlook(NamedTuple):
    mean: Tensor  # (batch, horizon)
    spread: Tensor  # (batch, horizon)
    quantiles: Tensor  # (batch, leads, LEVELS)


class Network(nn.Module):
    scores: Tensor

    def __init__(self, card: ModelCard) -> None:
        super().__init__()
        self.days, self.reach = card.period.days, TRAINED_HORIZONS[card.period][1]
        self.encoder = encoder_named(card.name)()
        self.embeddings = nn.ModuleList(
            nn.Embedding(len(card.known[name]) + 1, EMBEDDING) for name in ID_COLUMNS
        )
        context, future = INPUTS["context"].dims[0], INPUTS["future"].dims[1] + 2
        self.state = nn.Sequential(
            nn.Linear(self.encoder.width + context + len(ID_COLUMNS) * EMBEDDING, STATE),
            nn.SiLU(),
            nn.Linear(STATE, STATE),
            nn.SiLU(),
        )
        self.steer = nn.Linear(STATE, 2 * HIDDEN)
        self.slopes = nn.Linear(STATE, future + 1)
        self.ahead, self.mix = nn.Linear(future, HIDDEN), nn.Linear(HIDDEN, HIDDEN)
        self.period_head = nn.Linear(HIDDEN, 2)
        self.total_state, self.total_mix = nn.Linear(STATE, HIDDEN), nn.Linear(HIDDEN + 4, HIDDEN)
        self.total_head = nn.Linear(HIDDEN, len(LEVELS) + 2)
        for module in (self.slopes, self.period_head, self.total_head, *self.embeddings):
            for parameter in module.parameters():
                nn.init.zeros_(parameter)
        self.register_buffer("scores", torch.tensor(NORMAL_SCORES, dtype=torch.float32), persistent=False)

    def forward(self, batch: Batch, leads: Tensor) -> Outlook:
        """Quantiles are given at `leads` alone."""
        is_open, (level, noise, doubt) = batch["open"], batch["scales"][:, :, None].unbind(1)
        embedded = [table(ids) for table, ids in zip(self.embeddings, batch["ids"].T, strict=True)]
        state = self.state(torch.cat([self.encoder(batch["history"]), batch["context"], *embedded], 1))

        lead = torch.arange(1, is_open.shape[1] + 1, device=is_open.device)
        known_lead = lead.clamp(max=self.reach)
        clock = torch.stack([known_lead.log() / 2 - 1, 2 / (1 + known_lead)], 1)
        future = torch.cat([batch["future"], clock.expand(len(state), -1, -1)], 2)
        gain, shift = self.steer(state)[:, None].chunk(2, 2)
        hidden = torch.relu(torch.addcmul(shift, self.ahead(future), 1 + gain))
        hidden = hidden + torch.relu(self.mix(hidden))
        lift, widen = self.period_head(hidden).unbind(2)
        slopes = self.slopes(state) * 0.3
        lift = lift + (future * slopes[:, None, 1:]).sum(2) + slopes[:, :1]
        mean = batch["baseline"] * is_open * lift.clamp(-7, 6).exp()

        # The spread is learned around the mean as it stands, so that the mean stays a mean.
        fixed = mean.detach()
        drift = doubt + DRIFT_AT_ONCE + DRIFT_PER_DAY * self.days * lead
        spread = (noise * fixed + drift * fixed**2 + 1e-12).sqrt() * widen.clamp(-4, 4).exp()
        so_far = (lead[None] <= lead[leads, None]).to(mean.dtype)
        total = fixed @ so_far.T + 1e-6 * level
        sd = (noise * total + drift[:, leads] * total**2).sqrt()
        pooled = (so_far * fixed[:, None] / total[..., None]) @ hidden
        facts = [
            (sd / total).log().clamp(-4, 3),
            (total / (level * lead[leads])).log().clamp(-4, 3),
            *clock[leads].T[:, None].expand(-1, len(state), -1),
        ]
        mixed = (
            self.total_mix(torch.cat([pooled, torch.stack(facts, 2)], 2)) + self.total_state(state)[:, None]
        )
        corrections = self.total_head(torch.relu(mixed))
        skew = (1.5 * sd / total).clamp(max=2.0)[..., None]
        textbook = torch.maximum(self.scores, -3 / skew)
        textbook = textbook + skew * (textbook**2 - 1) / 6
        shape = (textbook + corrections[..., 2:] + corrections[..., :1]) * corrections[..., 1:2].clamp(
            -4, 4
        ).exp()
        return Outlook(mean, spread, total[..., None] + sd[..., None] * shape)
