"""Trained models, and what each was trained on."""

from dataclasses import dataclass

import sqlalchemy as sa

from shelfcast.forecasting.card import ModelCard
from shelfcast.periods import Calendar
from shelfcast.storage.database import announce_change
from shelfcast.storage.schema import model_files, models


@dataclass(frozen=True)
class ModelRecord:
    number: int
    sales_rows: int
    skus: list[str]


def newest_model(connection: sa.Connection, calendar: Calendar, **wanted: object) -> ModelRecord | None:
    """The newest with the `wanted` columns that has seen nothing from the as-of date on."""
    query = (
        sa.select(models.c.number, models.c.sales_rows, models.c.skus)
        .where(models.c.trained_as_of <= calendar.as_of)
        .filter_by(period=calendar.period.value, **wanted)
        .order_by(models.c.number.desc())
    )
    row = connection.execute(query.limit(1)).first()
    return ModelRecord(*row) if row else None


def read_model(connection: sa.Connection, number: int) -> dict[str, bytes]:
    query = sa.select(model_files.c.name, model_files.c.content).where(model_files.c.model == number)
    return {row.name: row.content for row in connection.execute(query)}


def save_model(connection: sa.Connection, card: ModelCard, files: dict[str, bytes], **facts: object) -> int:
    values = {"name": card.name, "period": card.period.value, "trained_as_of": card.trained_as_of, **facts}
    number: int = connection.execute(models.insert().values(values).returning(models.c.number)).scalar_one()
    rows = [{"model": number, "name": name, "content": content} for name, content in files.items()]
    connection.execute(model_files.insert(), rows)
    announce_change(connection)
    return number
