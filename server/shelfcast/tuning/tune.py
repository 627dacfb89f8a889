"""Tuning a model on a shop's own history."""

import logging
import math
from dataclasses import dataclass
from datetime import date, timedelta

import polars as pl

from shelfcast.backtest.record import known_on
from shelfcast.errors import InputError
from shelfcast.forecasting.models import Setting, family_of, named, settings_of, space_of
from shelfcast.forecasting.prediction import DivergedError
from shelfcast.forecasting.recent import Exam
from shelfcast.forecasting.training import Progress, prepare, teach
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables
from shelfcast.tuning.searches import Settings, search

log = logging.getLogger(__name__)

MOST_WEEKS = 4  # that trials are scored on, and again that the winner is checked on


@dataclass(frozen=True)
class Tuned:
    trials: pl.DataFrame  # trial, loss, model, and a column for each setting searched
    untuned: str
    best: str  # of the trials
    untuned_loss: float  # these two on the later weeks, which the search never saw
    best_loss: float

    @property
    def model(self) -> str:
        """The best of many trials is partly lucky, so it must win on the later weeks too."""
        return self.best if self.best_loss < self.untuned_loss else self.untuned


class HeldBack:
    """Trains on the sales before some weeks, and scores the forecasts of those weeks."""

    def __init__(
        self,
        tables: Tables,
        end: Calendar,
        weeks: int,
        steps: int | None = None,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> None:
        self.start = Calendar(end.as_of - timedelta(weeks=weeks), end.period)
        self._lesson = prepare(known_on(tables, self.start.as_of), self.start, steps, seed, progress)
        self._exam = Exam(known_on(tables, end.as_of), end, days=7 * weeks)

    def loss(self, name: str) -> float:
        try:
            model = teach(self._lesson, name)
            loss = self._exam.loss(model.card, model.run)
        except DivergedError:  # a search is meant to try wild settings
            return math.inf
        if loss is None:
            raise InputError(
                f"sales: nothing sold in the weeks from {self.start.as_of}, so no trial can be scored"
            )
        return loss


def open_settings(name: str) -> dict[str, Setting]:
    """Those that are worth searching, and that the name does not fix."""
    fixed = _stated(name)
    space = {key: setting for key, setting in space_of(name).items() if setting.tuned and key not in fixed}
    if not space:
        raise InputError(f"--model {name} has no setting left to tune")
    return space


def tune(
    tables: Tables,
    calendar: Calendar,
    name: str,
    sampler: str,
    trials: int,
    steps: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Tuned:
    space, weeks = open_settings(name), _weeks_to_hold_back(tables, calendar)
    losses: dict[str, float] = {}
    later: dict[str, float] = {}

    def overall(done: int, total: int) -> None:
        if progress:
            progress((len(losses) + len(later)) * total + done, (trials + 2) * total)

    check = HeldBack(tables, calendar, weeks, steps, seed, overall)
    scoring = HeldBack(tables, check.start, weeks, steps, seed, overall)

    def name_with(settings: Settings) -> str:
        changed = {key: value for key, value in settings.items() if value != space[key].default}
        return named(family_of(name), _stated(name) | changed)

    def loss(settings: Settings) -> float:
        if (model := name_with(settings)) not in losses:
            losses[model] = scoring.loss(model)
        log.info("Loss %.4f: %s", losses[model], model)
        return losses[model]

    results = search(loss, space, sampler, trials, seed)
    rows = pl.DataFrame(
        [{"loss": value, "model": name_with(settings)} | settings for settings, value in results],
        infer_schema_length=None,
    )
    untuned, best = name_with({}), min(losses, key=losses.__getitem__)
    for model in dict.fromkeys([untuned, best]):
        later[model] = check.loss(model)
    return Tuned(rows.with_row_index("trial", 1), untuned, best, later[untuned], later[best])


def _stated(name: str) -> Settings:
    keys = {pair.partition("=")[0] for pair in name.partition(":")[2].split(",")}
    return {key: value for key, value in settings_of(name).items() if key in keys}


def _weeks_to_hold_back(tables: Tables, calendar: Calendar) -> int:
    """Twice this many leave at least half of the history to train on."""
    first: date | None = tables.sales.filter(pl.col("quantity") > 0).select(pl.min("date")).item()
    days = max((calendar.as_of - (first or calendar.as_of)).days, 0)
    if days < 28:
        raise InputError(f"sales holds {days} days before {calendar.as_of}, and tuning takes at least 28")
    return min(days // 28, MOST_WEEKS)
