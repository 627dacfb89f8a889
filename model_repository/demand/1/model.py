"""Hosts a trained demand model, whose files lie beside this one."""

from functools import partial

from shelfcast.forecasting.model import Model
from shelfcast.inference.backend.batching import run_in_parts, run_together


def load(folder, cuda):
    model = Model.load(folder)
    return partial(run_together, model.learner.run if cuda else partial(run_in_parts, model.run))
