"""Which model answers, and training one when there is none."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass

import polars as pl
import sqlalchemy as sa

from shelfcast.forecasting.card import CARD_FILE, ModelCard
from shelfcast.inference.repository import Bundle, demand_bundle
from shelfcast.periods import Calendar
from shelfcast.storage.database import Database, Turn
from shelfcast.storage.models import ModelRecord, newest_model, read_model, save_model
from shelfcast.tables.schema import Tables

log = logging.getLogger(__name__)

ProgressBar = Callable[[], AbstractContextManager[Callable[[int, int], None] | None]]


@dataclass(frozen=True)
class Recipe:
    """How to train. What is left open has its default, and any stored model matches it."""

    name: str | None = None
    steps: int | None = None
    seed: int | None = None


@dataclass(frozen=True)
class ServedModel:
    number: int
    card: ModelCard
    bundle: Bundle

    @property
    def version(self) -> str:
        return f"{self.card.name}-{self.number}"


class Models:
    def __init__(self, database: Database, recipe: Recipe, progress: ProgressBar = nullcontext) -> None:
        self._database, self._progress = database, progress
        self._stated = {name: value for name, value in asdict(recipe).items() if value is not None}

    def model_for(self, tables: Tables, calendar: Calendar, current: ServedModel | None) -> ServedModel:
        with self._database.reading() as connection:
            record = self._suitable(connection, tables, calendar)
        if not record:
            with self._database.writing(Turn.TRAIN) as connection:
                # Another gateway may have trained while this one waited.
                record = self._suitable(connection, tables, calendar) or self._train(
                    connection, tables, calendar
                )
        if current and current.number == record.number:
            return current
        with self._database.reading() as connection:
            files = read_model(connection, record.number)
        return ServedModel(record.number, ModelCard.from_json(files[CARD_FILE]), demand_bundle(files))

    def retrain(self, tables: Tables, calendar: Calendar) -> None:
        with self._database.writing(Turn.TRAIN) as connection:
            self._train(connection, tables, calendar)

    def _suitable(self, connection: sa.Connection, tables: Tables, calendar: Calendar) -> ModelRecord | None:
        """A model from the first pushes of a history, or from another shop's, is as good as none."""
        record = newest_model(connection, calendar, **self._stated)
        if not record or _sales_rows(tables, calendar) > 2 * record.sales_rows:
            return None
        skus = tables.stock["sku"].unique()
        return record if 2 * skus.is_in(record.skus).sum() >= len(skus) else None

    def _train(self, connection: sa.Connection, tables: Tables, calendar: Calendar) -> ModelRecord:
        from shelfcast.forecasting.training import train  # a gateway that never trains needs no torch

        log.info("Training on %d series, as of %s", tables.stock.height, calendar.as_of)
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        with self._progress() as progress:
            model = train(tables, calendar, progress=progress, **self._stated)
        sales_rows, skus = _sales_rows(tables, calendar), tables.stock["sku"].unique().to_list()
        recipe = {"steps": self._stated.get("steps"), "seed": self._stated.get("seed", 0)}
        number = save_model(connection, model.card, model.files(), sales_rows=sales_rows, skus=skus, **recipe)
        return ModelRecord(number, sales_rows, skus)


def _sales_rows(tables: Tables, calendar: Calendar) -> int:
    return int(tables.sales.select((pl.col("date") < calendar.as_of).sum()).item())
