"""What `--trained` means, to each command that forecasts from a folder."""

import logging
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from shelfcast.cli.folders import calendar_for
from shelfcast.errors import InputError
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

if TYPE_CHECKING:
    from shelfcast.forecasting.model import Model

log = logging.getLogger(__name__)


def calendar_and_model(
    tables: Tables, as_of: datetime | None, period: str | None, trained: Path | None, name: str | None
) -> tuple[Calendar, Model | None]:
    """The saved model, if there is one, sets the period where none is given."""
    if not trained:
        return calendar_for(tables, as_of, period), None
    from shelfcast.forecasting.model import Model

    model = Model.load(trained)
    if name not in (None, model.card.name):
        raise InputError(f"--model is {name}, but {trained} holds the model {model.card.name}")
    calendar = calendar_for(tables, as_of, period or model.card.period)
    if model.card.trained_as_of > calendar.as_of:
        log.warning(
            "Warning: the model was trained as of %s, so it has seen later sales.", model.card.trained_as_of
        )
    return calendar, model
