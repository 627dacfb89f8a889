"""How each store drafts. It is in the database, so that it holds for every gateway at once."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from shelfcast.storage.schema import drafting_stores

CHAIN = ""


@dataclass(frozen=True)
class Switch:
    mode: str | None = None
    stopped: bool = False
    wanted: bool = False
    last_run: date | None = None
    report: str = ""


class Switches:
    def __init__(self, connection: sa.Connection, default_mode: str) -> None:
        rows = map(dict, connection.execute(drafting_stores.select()).mappings())
        self._own = {row.pop("store"): Switch(**row) for row in rows}
        chain = self._own.get(CHAIN, Switch())
        self.chain = replace(chain, mode=chain.mode or default_mode)

    def __getitem__(self, store: str) -> Switch:
        own = self._own.get(store, Switch())
        return replace(own, mode=own.mode or self.chain.mode, stopped=own.stopped or self.chain.stopped)


def set_switches(connection: sa.Connection, stores: Collection[str], **values: object) -> None:
    """With no `stores`, for the whole chain: each store's own setting gives way."""
    if not stores:
        connection.execute(drafting_stores.update().values(**values))
    note_stores(connection, stores or [CHAIN], **values)


def note_stores(connection: sa.Connection, stores: Collection[str], **values: object) -> None:
    if stores:
        statement = insert(drafting_stores).values([{"store": store, **values} for store in stores])
        connection.execute(statement.on_conflict_do_update(index_elements=["store"], set_=values))
