"""Alembic runs this on the connection that `Database.migrate` hands it."""

from alembic import context

from shelfcast.storage.schema import SCHEMA

context.configure(connection=context.config.attributes["connection"], version_table_schema=SCHEMA)
context.run_migrations()
