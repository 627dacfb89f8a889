"""Five models, and a decision tree that picks one for each series from their errors in like situations."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import torch
from sklearn.tree import DecisionTreeRegressor
from torch import Tensor

from shelfcast.arrays import Floats, Ints
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.batches import Batch, in_chunks, take, tensor
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.learning.losses import total_losses
from shelfcast.forecasting.models import Setting, settings_of
from shelfcast.forecasting.models.committee import Committee
from shelfcast.forecasting.models.learner import Stored, too_short
from shelfcast.forecasting.models.situation import SITUATION, situation_of

MEMBERS = ("linear", "knn", "xgboost", "poly2", "lstm")
FEWEST_CASES = 30
LEAF = -1


class Rack(Committee):
    """The tree predicts every member's loss, so a near miss counts for less than a bad one."""

    space: ClassVar = {"depth": Setting(3, 1, 6, whole=True), "leaf_share": Setting(0.1, 0.01, 0.5, log=True)}

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        # For each node: its two children, and the fact that it asks about or a leaf's part.
        self.children_of, self.subject, self.threshold = Stored(), Stored(), Stored()

    def fit(self, lesson: Lesson) -> None:
        for name in MEMBERS:
            settings_of(name)  # a missing library is reported before any training
        trial, leads = lesson.trial(), lesson.leads
        if not trial:
            raise too_short(self.card)
        parts = {name: self.train_part(name, lesson) for name in MEMBERS}
        quantiles = [in_chunks(part.on_trial, trial)["quantiles"][:, leads] for part in parts.values()]
        each = [total_losses(forecast, trial, leads).mean(1) for forecast in quantiles]
        losses = torch.stack(each, 1).cpu().numpy().astype(np.float64)
        regrets = (losses - losses.mean(1, keepdims=True)) / (losses.mean() + 1e-12)
        fewest = max(round(self.settings["leaf_share"] * len(losses)), FEWEST_CASES)
        selector = DecisionTreeRegressor(
            max_depth=int(self.settings["depth"]), min_samples_leaf=fewest, random_state=0
        )
        tree = selector.fit(situation_of(trial), regrets).tree_

        best = tree.value[..., 0].argmin(1)
        children = np.stack([tree.children_left, tree.children_right], 1)
        for node in reversed(range(len(best))):  # a question whose answers agree is not asked
            below = children[node]
            if below[0] != LEAF and (children[below] == LEAF).all() and best[below[0]] == best[below[1]]:
                best[node], children[node] = best[below[0]], LEAF
        self.children_of.values, self.threshold.values = children, tree.threshold.copy()
        used = np.unique(best[self._leaves(situation_of(trial), tree.feature)])
        self.subject.values = np.where(children[:, 0] == LEAF, np.searchsorted(used, best), tree.feature)
        names = [MEMBERS[number] for number in used]
        title = f"The rack's choice, from {len(losses):,} forecasts of periods that no member was fitted to:"
        choice = [title, *self._in_words(0, names, tree.n_node_samples / len(losses))]
        self.seat({name: parts[name] for name in names}, [f"rack: {name}" for name in names], choice)

    def maker(self, batch: Batch) -> Tensor:
        return tensor(self.subject.values[self._leaves(situation_of(batch), self.subject.values)])

    def forward(self, batch: Batch) -> Batch:
        maker = self.maker(batch)
        shares = [(part, (maker == n).nonzero()[:, 0]) for n, part in enumerate(self.parts)]
        outputs = [part(take(batch, rows)) for part, rows in shares if len(rows)]
        order = torch.cat([rows for _, rows in shares]).argsort()
        return {name: torch.cat([output[name] for output in outputs])[order] for name in outputs[0]}

    def _leaves(self, facts: Floats, subject: Ints) -> Ints:
        children, node = self.children_of.values, np.zeros(len(facts), np.int64)
        while (asked := np.flatnonzero(children[node, 0] != LEAF)).size:
            above = facts[asked, subject[node[asked]]] > self.threshold.values[node[asked]]
            node[asked] = children[node[asked], above.astype(np.int64)]
        return node

    def _in_words(self, node: int, names: list[str], shares: Floats) -> Iterator[str]:
        children, subject = self.children_of.values[node], self.subject.values[node]
        if children[0] == LEAF:
            yield f"use {names[subject]} ({shares[node]:.0%} of those forecasts)"
            return
        question = f"if {list(SITUATION)[subject]} is at most {self.threshold.values[node]:.3g}:"
        for line, child in zip((question, "otherwise:"), children, strict=True):
            yield line
            yield from (f"    {each}" for each in self._in_words(child, names, shares))
