"""Training a model on a shop's own history."""

import logging
from collections.abc import Callable

from shelfcast.forecasting.blocks import blocks_of
from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.learning.samples import has_many_silences
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.models import settings_of
from shelfcast.forecasting.models.learner import taught
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

log = logging.getLogger(__name__)

MOST_STEPS = 700
Progress = Callable[[int, int], None]


def train(
    tables: Tables,
    calendar: Calendar,
    *,
    name: str = "tcn",
    steps: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """`name` is one of models.NAMES, with any settings."""
    settings_of(name)  # a bad name fails before the history is read
    return teach(prepare(tables, calendar, steps, seed, progress), name)


def prepare(
    tables: Tables,
    calendar: Calendar,
    steps: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Lesson:
    """`steps` is per network, and bounds the samples and trees. By default it grows with the history."""
    panel = build_panel(blocks_of(tables, calendar)[0].tables(), calendar, horizon=0)
    periods = int((panel.trust > 0).sum())
    selling = panel.groups.series.filter(panel.last_sale[:, -1] >= 0)
    known = {column: selling[column].unique().sort().to_list() for column in ID_COLUMNS}
    card = ModelCard("", calendar.period, calendar.as_of, has_many_silences(panel), known)
    if steps is None:
        steps = min(round(2 * periods**0.5) + 10, MOST_STEPS)
    return Lesson(panel, card, periods, steps, seed, progress or (lambda done, total: None))


def teach(lesson: Lesson, name: str) -> Model:
    """One lesson serves any number of models."""
    model = Model.of(taught(lesson.card.of_model(name, settings_of(name)), lesson))
    if model.card.choice:
        log.info("%s", "\n".join(model.card.choice))
    return model
