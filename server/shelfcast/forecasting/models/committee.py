"""Models that are made of other models."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from torch import nn

from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.models import learner_named, settings_of
from shelfcast.forecasting.models.learner import Learner, taught


class Committee(Learner):
    """Each part is trained just as it would be alone. Only those that are used are kept."""

    def __init__(self, card: ModelCard) -> None:
        super().__init__(card)
        parts = {name: learner_named(name)(card.of_model(name, own)) for name, own in card.parts.items()}
        self.seats = nn.ModuleDict(parts)

    @property
    def parts(self) -> list[Learner]:
        return [cast(Learner, part) for part in self.seats.values()]

    def train_part(self, name: str, lesson: Lesson) -> Learner:
        return taught(self.card.of_model(name, settings_of(name)), lesson)

    def seat(self, parts: Mapping[str, Learner], makers: list[str], choice: list[str]) -> None:
        self.seats = nn.ModuleDict(dict(parts))
        settings = {name: part.settings for name, part in parts.items()}
        self.card = replace(self.card, parts=settings, makers=makers, choice=choice)
