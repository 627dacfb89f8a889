"""The model, or the blend of models, that best forecasts the periods held back from the shop's history."""

import time
from collections import Counter
from collections.abc import Callable
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from shelfcast.errors import InputError
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.batches import Batch, tensor
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.learning.losses import total_loss
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.committee import Committee
from shelfcast.forecasting.models.learner import Learner, Stored

# The likeliest to help come first. The rack is left out, since its members take part.
CANDIDATES = "tcn lightgbm tcn-lightgbm aggdeepar poly2 xgboost mlp lstm linear knn lstm-attention"
VOTES = 10
WORTH_A_PART = 0.002  # each part slows every forecast, so it must lower the loss by this share


class Auto(Committee):
    space: ClassVar = {"seconds": Setting(90, 0, 86_400, tuned=False)}

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.shares = Stored()

    def fit(self, lesson: Lesson) -> None:
        """A candidate starts only if one of average cost would end in time. The first always does."""
        started, trial, leads = time.monotonic(), self.trial_of(lesson), lesson.leads
        parts, quantiles, left_out = dict[str, Learner](), dict[str, Tensor](), dict[str, str]()
        for name in CANDIDATES.split():
            if parts and (time.monotonic() - started) * (1 + 1 / len(parts)) > self.settings["seconds"]:
                left_out[name] = f"not tried within {self.settings['seconds']:g} seconds"
                continue
            try:
                parts[name], forecast = self.audition(name, lesson, trial)
                quantiles[name] = forecast["quantiles"][:, leads]
            except InputError as error:
                left_out[name] = str(error)

        def loss(votes: Counter[str]) -> float:
            blend = torch.stack([quantiles[name] for name in votes.elements()]).mean(0)
            return float(total_loss(blend, trial, leads)) + 1e-12

        votes = _best_blend(list(parts), loss)
        shares = {name: count / VOTES for name, count in votes.most_common()}
        blend = " + ".join(name if share == 1 else f"{share:g} {name}" for name, share in shares.items())
        alone = {name: loss(Counter([name])) / loss(votes) - 1 for name in parts}
        choice = [
            f"auto chose {blend}. The losses, on {len(trial['open']):,} forecasts of periods held back:",
            *(
                f"    {name}: {alone[name]:+.1%} against that"
                for name in sorted(alone, key=alone.__getitem__)
            ),
            *(f"    {name}: {cause}" for name, cause in left_out.items()),
        ]
        self.shares.values = np.array(list(shares.values()), np.float32)
        self.seat({name: parts[name] for name in shares}, [f"auto: {blend}"], choice)

    def forward(self, batch: Batch) -> Batch:
        """Quantiles are averaged level by level, so they still never cross or fall."""
        outputs = list(zip(tensor(self.shares.values), (part(batch) for part in self.parts), strict=True))
        return {
            name: torch.stack([share * out[name] for share, out in outputs]).sum(0) for name in outputs[0][1]
        }


def _best_blend(names: list[str], loss: Callable[[Counter[str]], float]) -> Counter[str]:
    """Start from the best alone, and move votes from one name to another while that helps."""

    def cost(votes: Counter[str]) -> float:
        return loss(votes) * (1 + WORTH_A_PART * len(votes))

    votes = min((Counter({name: VOTES}) for name in names), key=cost)
    while True:
        moves = [
            votes - Counter({giver: count}) + Counter({taker: count})
            for giver in votes
            for taker in names
            for count in {1, min(3, votes[giver]), votes[giver]}
        ]
        if cost(best := min(moves, key=cost)) >= cost(votes):
            return votes
        votes = best
