"""Trained models, what each was trained on, and which was chosen last."""

import hashlib
from dataclasses import dataclass, fields
from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from shelfcast.errors import StateError
from shelfcast.forecasting.card import ModelCard
from shelfcast.periods import Calendar
from shelfcast.storage.database import announce_change
from shelfcast.storage.schema import metadata

models = sa.Table(
    "models",
    metadata,
    sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("period", sa.Text, nullable=False),
    sa.Column("trained_as_of", sa.Date, nullable=False),  # it has seen no sales from this day on
    sa.Column("trained_on", sa.Date, nullable=False),
    sa.Column("chosen", sa.DateTime(timezone=True)),  # null if it lost its trial
    sa.Column("loss", sa.Double),
    sa.Column("rival_loss", sa.Double),  # of the model that answered then, on the same days
    sa.Column("region", sa.Text, nullable=False, server_default=""),  # empty for the whole chain
    sa.Column("steps", sa.BigInteger),
    sa.Column("seed", sa.BigInteger, nullable=False),
    sa.Column("sales_rows", sa.BigInteger, nullable=False),
    sa.Column("skus", ARRAY(sa.Text), nullable=False),
)
model_files = sa.Table(
    "model_files",
    metadata,
    sa.Column("model", sa.ForeignKey(models.c.number), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
    sa.Column("digest", sa.LargeBinary, nullable=False),
)


@dataclass(frozen=True)
class ModelRecord:
    number: int
    name: str
    period: str
    trained_as_of: date
    trained_on: date
    chosen: datetime | None
    loss: float | None
    rival_loss: float | None

    @property
    def version(self) -> str:
        return f"{self.name.partition(':')[0]}-{self.number}"  # without the settings in its name


_RECORD = sa.select(*(models.c[each.name] for each in fields(ModelRecord)))


def list_models(connection: sa.Connection, region: str) -> list[ModelRecord]:
    """Newest first."""
    query = _RECORD.filter_by(region=region).order_by(models.c.number.desc())
    return [ModelRecord(*row) for row in connection.execute(query)]


def chosen_model(connection: sa.Connection, calendar: Calendar, **wanted: object) -> ModelRecord | None:
    """The last chosen, of those with the `wanted` columns that have seen nothing from the as-of date on."""
    query = (
        _RECORD.where(models.c.trained_as_of <= calendar.as_of, models.c.chosen.is_not(None))
        .filter_by(period=calendar.period.value, **wanted)
        .order_by(models.c.chosen.desc(), models.c.number.desc())
    )
    row = connection.execute(query.limit(1)).first()
    return ModelRecord(*row) if row else None


def history_seen(connection: sa.Connection, number: int) -> tuple[int, list[str]]:
    """How many rows of sales the model learned from, and of which items."""
    row = connection.execute(sa.select(models.c.sales_rows, models.c.skus).filter_by(number=number)).one()
    return row.sales_rows, row.skus


def choose_model(connection: sa.Connection, number: int) -> ModelRecord:
    update = models.update().filter_by(number=number).values(chosen=sa.func.clock_timestamp())
    announce_change(connection)
    return ModelRecord(*connection.execute(update.returning(*_RECORD.selected_columns)).one())


def read_model(connection: sa.Connection, record: ModelRecord) -> dict[str, bytes]:
    rows = connection.execute(model_files.select().filter_by(model=record.number)).all()
    if not rows or any(hashlib.sha256(row.content).digest() != row.digest for row in rows):
        raise StateError(
            f"the stored model {record.version} is damaged. With `serve` running (start it without FOLDER), "
            "`shelfcast model use VERSION` goes back to another, and `shelfcast model train` makes a new one"
        )
    return {row.name: row.content for row in rows}


def save_model(
    connection: sa.Connection, card: ModelCard, files: dict[str, bytes], **facts: object
) -> ModelRecord:
    values = {"name": card.name, "period": card.period.value, "trained_as_of": card.trained_as_of, **facts}
    insert = models.insert().values(values).returning(*_RECORD.selected_columns)
    record = ModelRecord(*connection.execute(insert).one())
    rows = [
        {"model": record.number, "name": name, "content": content, "digest": hashlib.sha256(content).digest()}
        for name, content in files.items()
    ]
    connection.execute(model_files.insert(), rows)
    return record
