"""Forecasting every series with a model that runs here or in Triton."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from shelfcast.arrays import Flags, Ints, Tensors
from shelfcast.cores import Map, on_all_cores
from shelfcast.errors import InputError
from shelfcast.forecasting.blocks import blocks_of
from shelfcast.forecasting.card import ModelCard
from shelfcast.forecasting.demand import Demand
from shelfcast.forecasting.features.assembly import assemble
from shelfcast.forecasting.features.origins import Origins
from shelfcast.forecasting.features.panel import Panel, build_panel
from shelfcast.forecasting.forecast import Forecast
from shelfcast.forecasting.tensors import MAX_BATCH, OUTPUTS
from shelfcast.forecasting.what_if import OfferChange, changed
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables

# Beside these, a forecast depends on the list of series and on which of them are out of stock.
FORECAST_TABLES = frozenset(
    {"sales", "items", "overrides", "prices", "promotions", "events", "store_days", "stores"}
)
MOST_CELLS = 12_288  # series times periods in one call of the model
type Run = Callable[[Tensors], Tensors]


class DivergedError(InputError):
    """A model's training ran away, so that its forecasts are not numbers."""


def predict(
    tables: Tables, calendar: Calendar, horizon: int, card: ModelCard, run: Run, spread: Map = map
) -> Forecast:
    """`spread` runs the blocks."""
    blocks, work = blocks_of(tables, calendar), partial(_forecast, calendar, horizon, card, run)
    return Forecast.joined(blocks, spread(work, (block.with_kin() for block in blocks)))


def _forecast(calendar: Calendar, horizon: int, card: ModelCard, run: Run, tables: Tables) -> Forecast:
    return Forecaster(tables, calendar, horizon, card, run).forecast()


class Forecaster:
    """For one block of stores. It keeps their panel, so that a what-if costs only its own series."""

    def __init__(
        self,
        tables: Tables,
        calendar: Calendar,
        horizon: int,
        card: ModelCard,
        run: Run,
        panel: Panel | None = None,
    ) -> None:
        """`panel` is that of the other arguments, if it has been built already."""
        if card.period is not calendar.period:
            raise InputError(
                f"The model was trained with --period {card.period}, "
                f"and cannot forecast by {calendar.period}."
            )
        self.horizon, self._card, self._run = horizon, card, run
        self._panel = panel or build_panel(tables, calendar, horizon)
        self._ids = card.ids(self._panel.groups.series)
        self._empty = (tables.stock["on_hand"] <= 0).to_numpy()

    def forecast(self) -> Forecast:
        panel = self._panel
        demand, makers = self._demand(panel, self._ids, self._empty, self.horizon)
        last_sale = panel.last_sale[:, -1]
        empty, stopped = panel.silence.empty[:, -1], panel.silence.stopped[:, -1]
        return Forecast(
            panel.timeline.calendar,
            demand,
            has_sold=last_sale >= 0,
            silence=np.where(empty | stopped, panel.timeline.past - 1 - last_sale, 0),
            stopped=stopped.copy(),
            made_by=np.array(self._card.makers)[makers],
        )

    def what_if(self, rows: Ints, changes: Sequence[OfferChange], horizon: int) -> Demand:
        """The demand of each of `rows` if its change alone were made. `horizon` is at most the panel's."""
        if horizon > self.horizon:
            raise ValueError(f"the panel covers {self.horizon} periods, not {horizon}")
        panel = changed(self._panel, rows, changes)
        stated = zip(changes, self._empty[rows], strict=True)
        empty = np.array([stored if change.empty is None else change.empty for change, stored in stated])
        return self._demand(panel, self._ids[rows], empty, horizon)[0]

    def inputs(self, rows: slice) -> Tensors:
        """What the model reads of some series."""
        return assemble(self._panel, self._today(self._empty).take(rows), self.horizon, self._ids)

    def _demand(self, panel: Panel, ids: Ints, empty: Flags, horizon: int) -> tuple[Demand, Ints]:
        origins = self._today(empty)
        outputs = {
            name: np.empty((len(ids), *(horizon if n < 0 else n for n in spec.dims)), spec.dtype)
            for name, spec in OUTPUTS.items()
        }

        def work(rows: slice) -> None:
            for name, values in self._run(assemble(panel, origins.take(rows), horizon, ids)).items():
                if not np.isfinite(values).all():
                    raise DivergedError(
                        f"The model {self._card.name} gives forecasts that are not numbers. "
                        "Train it again, with a lower `rate`."
                    )
                outputs[name][rows] = values

        on_all_cores(work, batches(len(ids), horizon))
        demand = Demand(outputs["mean"], outputs["spread"], outputs["quantiles"], panel.whole)
        return panel.overrides.apply(demand), outputs["maker"][:, 0]

    def _today(self, empty: Flags) -> Origins:
        """Each series as it stands on the as-of date."""
        count, timeline = len(empty), self._panel.timeline
        return Origins(
            series=np.arange(count),
            column=np.full(count, timeline.past),
            history_from=np.zeros(count, np.int64),
            weather_periods=np.full(count, timeline.length),
            refilled=empty | (not self._card.reads_silences),
        )


def batches(series: int, horizon: int) -> list[slice]:
    size = min(MAX_BATCH, MOST_CELLS // horizon)
    return [slice(first, min(first + size, series)) for first in range(0, series, size)]
