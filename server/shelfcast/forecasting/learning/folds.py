"""The stretches of history that each member of the ensemble is not fitted to."""

from dataclasses import dataclass

import torch
from torch import Tensor

from shelfcast.forecasting.history.timeline import Timeline
from shelfcast.forecasting.learning.batches import Batch

FOLDS = 12
LONGEST_BLOCK_DAYS = 35


@dataclass(frozen=True)
class Fold:
    """History is cut into blocks, and every twelfth is held back. Members hold back different ones."""

    past: int
    block: int
    number: int

    @classmethod
    def of_member(cls, member: int, members: int, timeline: Timeline) -> Fold:
        block = min(max(timeline.past // FOLDS, 2), LONGEST_BLOCK_DAYS // timeline.days)
        blocks = min(max(timeline.past // block, 1), FOLDS)
        return cls(timeline.past, block, (member * blocks // members + 1) % FOLDS)

    def holds(self, columns: Tensor) -> Tensor:
        return (self.past - 1 - columns) // self.block % FOLDS == self.number

    def held_back(self, batch: Batch) -> Tensor:
        """Shape (batch, horizon)."""
        leads = torch.arange(batch["known"].shape[1], device=batch["known"].device)
        return self.holds(batch["column"][:, None] + leads)
