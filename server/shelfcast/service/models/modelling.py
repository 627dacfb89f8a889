"""Which model answers, and training one when there is none."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import polars as pl
import sqlalchemy as sa

from shelfcast.calls import check_wanted
from shelfcast.forecasting.card import CARD_FILE, ModelCard
from shelfcast.inference.repository import Bundle, demand_bundle
from shelfcast.periods import Calendar
from shelfcast.settings import Recipe
from shelfcast.storage.database import Database, Turn
from shelfcast.storage.models import (
    ModelRecord,
    choose_model,
    chosen_model,
    history_seen,
    read_model,
    save_model,
)
from shelfcast.tables.schema import Tables

log = logging.getLogger(__name__)

type ProgressBar = Callable[[], AbstractContextManager[Callable[[int, int], None] | None]]


@dataclass(frozen=True)
class ServedModel:
    record: ModelRecord
    card: ModelCard
    bundle: Bundle

    @classmethod
    def of(cls, record: ModelRecord, files: dict[str, bytes]) -> ServedModel:
        return cls(record, ModelCard.from_json(files[CARD_FILE]), demand_bundle(files))

    @property
    def number(self) -> int:
        return self.record.number

    @property
    def version(self) -> str:
        return self.record.version


class Models:
    def __init__(
        self,
        database: Database,
        recipe: Recipe,
        progress: ProgressBar = nullcontext,
        days_held_back: int = 0,
        region: str | None = None,
    ) -> None:
        self._database, self._progress, self._held_back = database, progress, timedelta(days_held_back)
        self.recipe, self.region = recipe, region or ""
        given = {"name": recipe.model, "steps": recipe.steps, "seed": recipe.seed}
        self.stated: dict[str, Any] = {name: value for name, value in given.items() if value is not None}

    def model_for(self, tables: Tables, calendar: Calendar, current: ServedModel | None) -> ServedModel:
        with self._database.reading() as connection:
            record = self.suitable(connection, tables, calendar)
        if not record:
            with self.training_turn() as connection:
                # Another gateway may have trained while this one waited.
                record = self.suitable(connection, tables, calendar) or self._train(
                    connection, tables, calendar
                )
        if current and current.number == record.number:
            return current
        with self._database.reading() as connection:
            return ServedModel.of(record, read_model(connection, record))

    def suitable(self, connection: sa.Connection, tables: Tables, calendar: Calendar) -> ModelRecord | None:
        """A model from the first pushes of a history, or from another shop's, is as good as none."""
        if not (record := chosen_model(connection, calendar, region=self.region, **self.stated)):
            return None
        sales_rows, known = history_seen(connection, record.number)
        skus = tables.stock["sku"].unique()
        fits = _sales_rows(tables, calendar) <= 2 * sales_rows and 2 * skus.is_in(known).sum() >= len(skus)
        return record if fits else None

    @contextmanager
    def training_turn(self) -> Iterator[sa.Connection]:
        with self._database.writing(Turn.TRAIN) as connection:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection

    def save(
        self,
        connection: sa.Connection,
        files: dict[str, bytes],
        tables: Tables,
        today: Calendar,
        **losses: float,
    ) -> ModelRecord:
        return save_model(
            connection,
            ModelCard.from_json(files[CARD_FILE]),
            files,
            region=self.region,
            trained_on=today.as_of,
            sales_rows=_sales_rows(tables, today),
            skus=tables.stock["sku"].unique().to_list(),
            steps=self.recipe.steps,
            seed=self.recipe.seed or 0,
            **losses,
        )

    def _train(self, connection: sa.Connection, tables: Tables, today: Calendar) -> ModelRecord:
        from shelfcast.forecasting.training import train  # a gateway that never trains needs no torch

        calendar = replace(today, as_of=today.as_of - self._held_back)
        log.info("Training on %d series, as of %s", tables.stock.height, calendar.as_of)
        with self._progress() as show:

            def progress(done: int, total: int) -> None:
                check_wanted()  # the model of a caller who has gone would not be saved
                if show:
                    show(done, total)

            model = train(tables, calendar, progress=progress, **self.stated)
        record = self.save(connection, model.files(), tables, today)
        choose_model(connection, record.number)
        return record


def _sales_rows(tables: Tables, calendar: Calendar) -> int:
    return int(tables.sales.select((pl.col("date") < calendar.as_of).sum()).item())
