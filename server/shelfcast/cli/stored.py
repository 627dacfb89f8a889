"""Reaching shelfcast's database from a command, whether or not the service is running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import sqlalchemy as sa

from shelfcast.embedded.home import claim_home, running_home
from shelfcast.embedded.postgres import address_in, embedded_postgres
from shelfcast.errors import InputError
from shelfcast.postgres import connection_string
from shelfcast.settings import Storage
from shelfcast.storage.database import Database


@contextmanager
def database_address(storage: Storage, *, create: bool = False) -> Iterator[str]:
    if storage.database:
        yield connection_string(storage.database, "--database")
    elif not (create or (storage.home / "postgres").is_dir()):
        raise InputError(f"there is no database in {storage.home}: give the service's --home or --database")
    elif home := running_home(storage.home):
        yield address_in(home)
    else:
        with claim_home(storage.home) as home, embedded_postgres(home) as server:
            yield server.address


@contextmanager
def transaction(storage: Storage, *, create: bool = False) -> Iterator[sa.Connection]:
    with database_address(storage, create=create) as address, closing(Database(address)) as database:
        database.migrate()
        with database.writing() as connection:
            yield connection
