"""Fitting networks to samples, step by step."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from shelfcast.forecasting.learning.batches import Batch, tensor
from shelfcast.forecasting.learning.folds import Fold
from shelfcast.forecasting.learning.losses import masked, training_loss

BATCH = 256
FAR_EVERY, FAR_BATCH = 10, 64  # every tenth step looks months ahead
LEADS = 6  # the running total is scored at this many leads a step
ID_DROPOUT = 0.3  # so that an unknown store, category or item gets a sound forecast
ROUND = 10


@dataclass(frozen=True)
class Schedule:
    steps: int
    peak_rate: float
    weight_decay: float
    noise: float = 0.0

    def rate(self, step: int) -> float:
        return self.peak_rate * min(
            (step + 1) / (0.1 * self.steps), (self.steps - step) / (0.9 * self.steps), 1
        )


class Fitter:
    def __init__(
        self,
        network: nn.Module,
        pools: Sequence[Batch],
        schedule: Schedule,
        rng: np.random.Generator,
        fold: Fold | None = None,
    ) -> None:
        self.network, self.pools, self.schedule, self.rng, self.fold = network, pools, schedule, rng, fold
        self.optimiser = torch.optim.AdamW(
            network.parameters(), weight_decay=schedule.weight_decay, fused=True
        )

    def fit(self, steps: range) -> None:
        for step in steps:
            batch = self._draw(far=step % FAR_EVERY == FAR_EVERY - 1)
            places = ((np.arange(LEADS) + self.rng.random(LEADS)) / LEADS) ** 1.5
            leads = tensor(places * batch["known"].shape[1]).long()
            self.optimiser.zero_grad()
            torch.autograd.backward(self.loss(batch, leads))
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
            self.optimiser.param_groups[0]["lr"] = self.schedule.rate(step)
            self.optimiser.step()

    def loss(self, batch: Batch, leads: Tensor) -> Tensor:
        return training_loss(self.network(batch, leads), batch, leads)

    def _draw(self, far: bool) -> Batch:
        pool, size = self.pools[far], FAR_BATCH if far else BATCH
        rows = tensor(self.rng.integers(len(pool["known"]), size=size))
        batch = {name: values.index_select(0, rows) for name, values in pool.items()}
        batch["ids"] *= tensor(self.rng.random(batch["ids"].shape) > ID_DROPOUT)
        for name in ("context", "history", "future"):
            # One draw for all periods, or it would average out.
            shape = (size, *[1] * (batch[name].dim() - 2), batch[name].shape[-1])
            batch[name] += tensor(self.rng.standard_normal(shape, dtype=np.float32) * self.schedule.noise)
        return masked(batch, batch["known"] & ~self.fold.held_back(batch) if self.fold else batch["known"])


def fit_together(fitters: Sequence[Fitter], steps: int, progress: Callable[[int, int], None]) -> None:
    """Each network takes one core, in short rounds, so that an interrupt is heard at once."""
    with ThreadPoolExecutor(os.process_cpu_count()) as workers:
        for first in range(0, steps, ROUND):
            this_round = range(first, min(first + ROUND, steps))
            list(workers.map(Fitter.fit, fitters, [this_round] * len(fitters)))
            progress(this_round.stop, steps)


@contextmanager
def single_threaded() -> Iterator[None]:
    """Sums then run in one order, so a seed gives the same weights on any number of cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
