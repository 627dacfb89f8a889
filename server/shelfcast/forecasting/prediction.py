"""Forecasting every series with a model that runs here or in Triton."""

from collections.abc import Callable, Iterator

import numpy as np

from shelfcast.arrays import Tensors
from shelfcast.errors import InputError
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.demand import Demand
from shelfcast.forecasting.features.assembly import assemble
from shelfcast.forecasting.features.origins import Origins
from shelfcast.forecasting.features.panel import Panel, build_panel
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.tensors import MAX_BATCH, OUTPUTS
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

# Beside these, a forecast depends on the list of series and on which of them are out of stock.
FORECAST_TABLES = frozenset(
    {"sales", "items", "overrides", "prices", "promotions", "events", "store_days", "stores"}
)
MOST_CELLS = 32_768  # series times periods in one call of the model
Run = Callable[[Tensors], Tensors]


class DivergedError(InputError):
    """A model's training ran away, so that its forecasts are not numbers."""


def predict(tables: Tables, calendar: Calendar, horizon: int, card: ModelCard, run: Run) -> Forecast:
    return predict_from(build_panel(tables, calendar, horizon), tables, horizon, card, run)


def predict_from(panel: Panel, tables: Tables, horizon: int, card: ModelCard, run: Run) -> Forecast:
    outputs = {
        name: np.empty((tables.stock.height, *(horizon if n < 0 else n for n in spec.dims)), spec.dtype)
        for name, spec in OUTPUTS.items()
    }
    for rows, inputs in model_inputs(panel, tables, horizon, card):
        for name, values in run(inputs).items():
            if not np.isfinite(values).all():
                raise DivergedError(
                    f"The model {card.name} gives forecasts that are not numbers. "
                    "Train it again, with a lower `rate`."
                )
            outputs[name][rows] = values

    demand = Demand(outputs["mean"], outputs["spread"], outputs["quantiles"], panel.whole)
    last_sale = panel.last_sale[:, -1]
    empty, stopped = panel.silence.empty[:, -1], panel.silence.stopped[:, -1]
    return Forecast(
        panel.timeline.calendar,
        panel.overrides.apply(demand, panel.timeline),
        has_sold=last_sale >= 0,
        silence=np.where(empty | stopped, panel.timeline.past - 1 - last_sale, 0),
        stopped=stopped,
        made_by=np.array(card.makers)[outputs["maker"][:, 0]],
    )


def model_inputs(
    panel: Panel, tables: Tables, horizon: int, card: ModelCard
) -> Iterator[tuple[slice, Tensors]]:
    """The rows of `stock` in batches, as they stand on the panel's as-of date."""
    period = panel.timeline.calendar.period
    if card.period is not period:
        raise InputError(
            f"The model was trained with --period {card.period}, and cannot forecast by {period}."
        )
    count, ids = tables.stock.height, card.ids(panel.groups.series)
    origins = Origins(
        series=np.arange(count),
        column=np.full(count, panel.timeline.past),
        history_from=np.zeros(count, np.int64),
        weather_periods=np.full(count, horizon),
        refilled=(tables.stock["on_hand"] <= 0).to_numpy() | (not card.reads_silences),
    )
    size = min(MAX_BATCH, MOST_CELLS // horizon)
    for rows in (slice(first, first + size) for first in range(0, count, size)):
        yield rows, assemble(panel, origins.take(rows), horizon, ids)
