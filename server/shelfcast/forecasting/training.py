"""Training a model on a shop's own history."""

import copy
from collections.abc import Callable

import numpy as np

from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.features.panel import build_panel
from shelfcast.forecasting.learning.calibration import calibrate
from shelfcast.forecasting.learning.fitting import Fitter, Schedule, fit_together, on_device, single_threaded
from shelfcast.forecasting.learning.folds import Fold
from shelfcast.forecasting.learning.samples import draw_pools, has_many_silences
from shelfcast.forecasting.model import Model, best_device
from shelfcast.forecasting.models.ensemble import Ensemble
from shelfcast.forecasting.models.pretrained import load_pretrained
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

MEMBERS = 4
MOST_STEPS, MOST_SAMPLES = 700, 100_000
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.02
NOISE, MOST_NOISE = 25.0, 0.15


def train(
    tables: Tables,
    calendar: Calendar,
    *,
    name: str = "tcn",
    steps: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Model:
    """Fine-tune each member from the pretrained network, then calibrate.

    `steps` is per member; by default it grows with the history, up to MOST_STEPS.
    """
    panel = build_panel(tables, calendar, horizon=0)
    periods = int((panel.trust > 0).sum())
    selling = panel.groups.series.filter(panel.last_sale[:, -1] >= 0)
    known = {column: selling[column].unique().sort().to_list() for column in ID_COLUMNS}
    card = ModelCard(name, calendar.period, calendar.as_of, MEMBERS, has_many_silences(panel), known)
    ensemble = Ensemble(card)
    for member in ensemble:
        load_pretrained(member, card)
    ensemble.to(best_device())
    pretrained = copy.deepcopy(ensemble)

    if steps is None:
        steps = min(round(2 * periods**0.5) + 10, MOST_STEPS)
    # In a short history the inputs that series share give the date away, and noise blurs them.
    schedule = Schedule(steps, LEARNING_RATE, WEIGHT_DECAY, noise=min(NOISE / periods**0.5, MOST_NOISE))
    count = min(periods, 2000 + 150 * steps, MOST_SAMPLES)
    pools = on_device(draw_pools(panel, count, card.ids(panel.groups.series), np.random.default_rng(seed)))
    folds = [Fold.of_member(member, MEMBERS, panel.timeline) for member in range(MEMBERS)]
    fitters = [
        Fitter(member, pools, schedule, np.random.default_rng([seed, number]), folds[number])
        for number, member in enumerate(ensemble)
    ]
    with single_threaded():
        fit_together(fitters, steps, progress)
        calibrate(ensemble, pretrained, pools[0], folds)
    return Model(card, ensemble)
