from datetime import date

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from shelfcast.errors import InputError
from shelfcast.postgres import connection_string
from shelfcast.storage import models, tokens  # noqa: F401  # they add their tables
from shelfcast.storage.cameras.schema import metadata  # with the cameras' tables in it
from shelfcast.storage.schema import SCHEMA, purchase_orders


def test_the_migrations_build_exactly_the_schema_that_the_code_uses(database):
    database.migrate()
    with database.reading() as connection:
        connection.exec_driver_sql("SET LOCAL search_path = public")
        connection.dialect.default_schema_name = "public"
        options = {"include_schemas": True, "version_table_schema": SCHEMA}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_a_database_from_a_newer_release_is_refused(database):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE shelfcast.alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer shelfcast"):
        database.migrate()


def test_the_database_itself_refuses_a_second_draft_for_a_store_and_supplier(database):
    draft = {"store": "A", "supplier": "V", "status": "draft", "order_date": date(2025, 1, 1), "issued": []}
    with pytest.raises(sa.exc.IntegrityError, match="one_draft"), database.writing() as connection:
        connection.execute(purchase_orders.insert(), [draft | {"order_id": name} for name in "ab"])


@pytest.mark.parametrize("password", ["hunter2%zz", "x@hunter2", "hunter2/x", "12/hunter2"])
def test_a_password_that_breaks_its_url_is_not_quoted(password):
    with pytest.raises(InputError, match="--erp-url is not a URL") as refusal:
        connection_string(f"postgresql://reader:{password}@localhost/erp", "--erp-url")
    assert "hunter2" not in str(refusal.value)
