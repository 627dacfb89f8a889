"""From an encoder's state and what is known ahead to the distribution of demand.

The network learns corrections to the baseline and to a textbook spread, and starts from none.
"""

import torch
from torch import Tensor, nn

from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.demand import LEVELS
from shelfcast.forecasting.learning.batches import Batch, Outlook
from shelfcast.forecasting.models.textbook import clock_of, drift_of, skewed_quantiles, total_facts
from shelfcast.forecasting.tensors import INPUTS

EMBEDDING, STATE, HIDDEN = 8, 96, 48


class Encoder(nn.Module):
    """Reads a series' recent past: from (batch, WINDOW, features) to (batch, width)."""

    width = 24


class Network(nn.Module):
    def __init__(self, card: ModelCard, encoder: Encoder) -> None:
        super().__init__()
        self.period, self.encoder = card.period, encoder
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

    def forward(self, batch: Batch, leads: Tensor | None = None) -> Outlook:
        """Quantiles are given at `leads` alone, or else for every period."""
        is_open, (level, noise, doubt) = batch["open"], batch["scales"][:, :, None].unbind(1)
        embedded = [table(ids) for table, ids in zip(self.embeddings, batch["ids"].T, strict=True)]
        state = self.state(torch.cat([self.encoder(batch["history"]), batch["context"], *embedded], 1))

        lead = torch.arange(1, is_open.shape[1] + 1, device=is_open.device)
        at = slice(None) if leads is None else leads
        clock = clock_of(lead, self.period)
        future = torch.cat([batch["future"], clock.expand(state.shape[0], -1, -1)], 2)
        gain, shift = self.steer(state)[:, None].chunk(2, 2)
        hidden = torch.relu(torch.addcmul(shift, self.ahead(future), 1 + gain))
        hidden = hidden + torch.relu(self.mix(hidden))
        lift, widen = self.period_head(hidden).unbind(2)
        slopes = self.slopes(state) * 0.3
        lift = lift + (future * slopes[:, None, 1:]).sum(2) + slopes[:, :1]
        mean = batch["baseline"] * is_open * lift.clamp(-7, 6).exp()

        # The spread is learned around the mean as it stands, so that the mean stays a mean.
        fixed = mean.detach()
        drift = drift_of(doubt, lead, self.period)
        spread = (noise * fixed + drift * fixed**2 + 1e-12).sqrt() * widen.clamp(-4, 4).exp()
        so_far = (lead[None] <= lead[at, None]).to(mean.dtype)
        total = fixed @ so_far.T + 1e-6 * level
        sd = (noise * total + drift[:, at] * total**2).sqrt()
        pooled = (so_far * fixed[:, None] / total[..., None]) @ hidden
        facts = total_facts(total, sd, level * lead[at], clock[at])
        mixed = self.total_mix(torch.cat([pooled, facts], 2)) + self.total_state(state)[:, None]
        return Outlook(mean, spread, skewed_quantiles(total, sd, self.total_head(torch.relu(mixed))))
