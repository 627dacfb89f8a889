"""When the sales and stock were last known to be current."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage.schema import freshness

_CHAIN = ""


def confirm_data(connection: sa.Connection, at: float, region: str | None) -> None:
    statement = insert(freshness).values(subject=region or _CHAIN, confirmed=at)
    connection.execute(statement.on_conflict_do_update(index_elements=["subject"], set_={"confirmed": at}))


def data_confirmed(connection: sa.Connection, region: str | None) -> float | None:
    latest = sa.select(sa.func.max(freshness.c.confirmed))
    at: float | None = connection.scalar(latest.where(freshness.c.subject.in_([_CHAIN, region or _CHAIN])))
    return at
