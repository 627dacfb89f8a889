"""Training a model on a shop's own history."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace

from shelfcast.forecasting.blocks import sample_of
from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.forecasting.learning.lesson import Lesson
from shelfcast.forecasting.learning.samples import has_many_silences
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.models import family_of, learner_named, settings_of
from shelfcast.forecasting.models.learner import taught
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

log = logging.getLogger(__name__)

MOST_STEPS = 700
WARM_DAYS = 28  # warm starts keep the calibration, so it is renewed this often
type Progress = Callable[[int, int], None]


def train(
    tables: Tables,
    calendar: Calendar,
    *,
    name: str = "tcn",
    steps: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    start: Model | None = None,
    sampled: bool = False,
) -> Model:
    """`name` is one of models.NAMES, with any settings. `start` is an earlier model to go on from."""
    settings_of(name)  # a bad name fails before the history is read
    lesson = prepare(tables, calendar, steps, seed, progress, sampled)
    if start and (obstacle := _obstacle(start.card, lesson.card, name)):
        log.info("Training from scratch: %s.", obstacle)
    elif start:
        lesson = _resumed(lesson, start, steps)
    return teach(lesson, name)


def prepare(
    tables: Tables,
    calendar: Calendar,
    steps: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    sampled: bool = False,
) -> Lesson:
    """`steps` is per network, and bounds the samples and trees. By default it grows with the history.

    `sampled` tables are from `sample_of` already, which might cut them again.
    """
    panel = build_panel(tables if sampled else sample_of(tables, calendar), calendar, horizon=0)
    periods = int((panel.trust > 0).sum())
    selling = panel.groups.series.filter(panel.last_sale[:, -1] >= 0)
    known = {column: selling[column].unique().sort().to_list() for column in ID_COLUMNS}
    card = ModelCard("", calendar.period, calendar.as_of, has_many_silences(panel), known)
    if steps is None:
        steps = _steps_for(periods)
    return Lesson(panel, card, periods, steps, seed, progress or (lambda done, total: None))


def teach(lesson: Lesson, name: str) -> Model:
    """One lesson serves any number of models."""
    model = Model.of(taught(lesson.card.of_model(name, settings_of(name)), lesson))
    if model.card.choice:
        log.info("%s", "\n".join(model.card.choice))
    return model


def _steps_for(periods: int) -> int:
    """Each period of known demand tells less than the one before."""
    return min(round(2 * periods**0.5) + 10, MOST_STEPS)


def _obstacle(earlier: ModelCard, shop: ModelCard, name: str) -> str | None:
    """Why training cannot go on from `earlier`."""
    recipe = family_of(name), settings_of(name), shop.period
    if (earlier.family, earlier.settings, earlier.period) != recipe:
        return f"the earlier model is {earlier.name} by {earlier.period}, not {name} by {shop.period}"
    if not learner_named(name).resumes:
        return f"the model {earlier.family} cannot go on from an earlier one"
    if earlier.trained_as_of >= shop.trained_as_of:
        return f"the earlier model is as of {earlier.trained_as_of}, so no sales are new to it"
    if (shop.trained_as_of - (earlier.warm_since or earlier.trained_as_of)).days > WARM_DAYS:
        return f"the last such training is over {WARM_DAYS} days old"
    if 2 * len(set(shop.known["sku"]).intersection(earlier.known["sku"])) < len(shop.known["sku"]):
        return "the earlier model knows under half of the items"
    if earlier.reads_silences != shop.reads_silences:
        return "the history's runs of zero sales are now read otherwise"
    return None


def _resumed(lesson: Lesson, start: Model, steps: int | None) -> Lesson:
    """Its steps follow the demand that is new."""
    earlier, card = start.card, lesson.card
    new = math.ceil((card.trained_as_of - earlier.trained_as_of).days / card.period.days)
    if steps is None:
        steps = min(_steps_for(int((lesson.panel.trust[:, -new:] > 0).sum())), math.ceil(lesson.steps / 4))
    log.info("Going on from the model as of %s.", earlier.trained_as_of)
    card = replace(card, warm_since=earlier.warm_since or earlier.trained_as_of)
    return replace(lesson, card=card, steps=steps, start=start)
