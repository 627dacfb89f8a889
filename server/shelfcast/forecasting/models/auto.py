"""The model, or the blend of models, that best forecasts the periods held back from the shop's history."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

import numpy as np
import torch

from shelfcast.errors import InputError
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.batches import Batch, in_chunks, tensor
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.learning.losses import total_losses
from shelfcast.forecasting.models import Setting
from shelfcast.forecasting.models.committee import Committee
from shelfcast.forecasting.models.learner import Learner, Stored

# The likeliest to help come first. The rack is left out, since its members take part.
CANDIDATES = "tcn lightgbm tcn-lightgbm aggdeepar poly2 xgboost mlp lstm linear knn lstm-attention"
VOTES = 10
WORTH_A_PART = 0.002  # each part slows every forecast, so it must lower the loss by this share
# A few held-back weeks rank close models by chance. So a blend pays for straying from half of the
# first candidate and many small shares: this much of its loss, times the squared distance.
CAUTION = 0.04


class Auto(Committee):
    space: ClassVar = {"seconds": Setting(90, 0, 86_400, tuned=False)}

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        self.shares = Stored()

    def fit(self, lesson: Lesson) -> None:
        deadline, trial, leads = time.monotonic() + self.settings["seconds"], lesson.trial(), lesson.leads
        first, *others = CANDIDATES.split()
        parts = {first: self.train_part(first, lesson)}
        if not trial:
            choice = [f"auto chose {first}: the history is too short to compare models on."]
            return self._blend(parts, Counter({first: VOTES}), choice)
        left_out = self._try(others, parts, lesson, deadline)
        quantiles = {
            name: in_chunks(part.on_trial, trial)["quantiles"][:, leads] for name, part in parts.items()
        }

        for name in others:
            if name in parts and not quantiles[name].isfinite().all():
                del parts[name]
                left_out[name] = "its forecasts are not numbers"
        usual = total_losses(quantiles[first], trial, leads).mean(0) + 1e-12

        def loss(votes: Counter[str]) -> float:
            """Every lead counts alike."""
            blend = torch.stack([quantiles[name] for name in votes.elements()]).mean(0)
            return float((total_losses(blend, trial, leads).mean(0) / usual).mean()) + 1e-12

        votes = _best_blend(list(parts), loss)
        alone = sorted((loss(Counter([name])) / loss(votes) - 1, name) for name in parts)
        choice = [
            f"auto chose {_in_words(votes)}, on {len(trial['open']):,} forecasts of periods held back.",
            *(f"    {name} alone: {excess:+.1%} loss" for excess, name in alone),
            *(f"    {name}: {cause}" for name, cause in left_out.items()),
        ]
        self._blend(parts, votes, choice)

    def _try(
        self, names: list[str], parts: dict[str, Learner], lesson: Lesson, deadline: float
    ) -> dict[str, str]:
        """Add to `parts` those that can be trained in time, and give the reason for each of the rest."""

        def progress(done: int, total: int) -> None:
            lesson.progress(done, total)
            if done < total and time.monotonic() >= deadline:
                raise TimeoutError

        left_out = {}
        for name in names:
            try:
                progress(0, 1)
                parts[name] = self.train_part(name, replace(lesson, progress=progress))
            except TimeoutError:
                left_out[name] = f"no time left within {self.settings['seconds']:g} seconds"
            except InputError as error:
                left_out[name] = str(error)
        return left_out

    def _blend(self, parts: dict[str, Learner], votes: Counter[str], choice: list[str]) -> None:
        self.shares.values = np.array(list(votes.values()), np.float32) / VOTES
        self.seat({name: parts[name] for name in votes}, [f"auto: {_in_words(votes)}"], choice)

    def forward(self, batch: Batch) -> Batch:
        """Quantiles are averaged level by level, so they still never cross or fall."""
        outputs = list(zip(tensor(self.shares.values), (part(batch) for part in self.parts), strict=True))
        return {
            name: torch.stack([share * out[name] for share, out in outputs]).sum(0) for name in outputs[0][1]
        }


def _in_words(votes: Counter[str]) -> str:
    return " + ".join(name if n == VOTES else f"{n / VOTES:g} {name}" for name, n in votes.most_common())


def _best_blend(names: list[str], loss: Callable[[Counter[str]], float]) -> Counter[str]:
    """Start from the best alone, and move votes from one name to another while that helps."""

    def cost(votes: Counter[str]) -> float:
        strayed = sum((votes[name] / VOTES - 0.5 * (name == names[0])) ** 2 for name in names)
        return loss(votes) * (1 + WORTH_A_PART * len(votes) + CAUTION * strayed)

    votes = min((Counter({name: VOTES}) for name in names), key=cost)
    while True:
        moves = [
            votes - Counter({giver: count}) + Counter({taker: count})
            for giver in votes
            for taker in names
            for count in {1, min(3, votes[giver]), votes[giver]}
        ]
        if not cost(best := min(moves, key=cost)) < cost(votes):
            return votes
        votes = best
