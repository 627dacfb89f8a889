"""The SQL that docs/erp.md gives, so that the tests run exactly what users would."""

import re
from pathlib import Path

from psycopg.conninfo import make_conninfo

ROOT = Path(__file__).parents[1]
ADAPTER = ROOT / "erp_adapter" / "shelfcast_erp"
OUTBOX_SQL = ADAPTER / "postgres" / "outbox.sql"
_TABLES = """
CREATE TABLE shop (id text PRIMARY KEY, zone text);
CREATE TABLE receipt_line (sold_at timestamptz, shop_id text, product_code text, units numeric);
CREATE INDEX ON receipt_line (sold_at);
CREATE TABLE assortment (shop_id text, product_code text);
CREATE TABLE bin (shop_id text, product_code text, units numeric);
CREATE TABLE vendor_product (
    product_code text, vendor_id text, lead_days int, preference int, cost numeric, case_units int
);
CREATE TABLE purchase_line (
    order_ref text, shop_id text, vendor_id text, product_code text, ordered numeric, expected_on date,
    cost numeric, received numeric DEFAULT 0, approved bool DEFAULT false, cancelled bool DEFAULT false,
    changed_by text DEFAULT 'shelfcast'
);
"""


def guide_sql(heading):
    """The first SQL under that heading."""
    section = (ROOT / "docs" / "erp.md").read_text().partition(f"# {heading}\n")[2]
    return re.search(r"```sql\n(.*?)```", section, re.DOTALL)[1]


def erp_tables(connection):
    """What the guide's SQL expects to find."""
    connection.execute(_TABLES)
    connection.execute(OUTBOX_SQL.read_text())


def example_erp(connection):
    """A small ERP with the outbox, the views and the roles of the docs. Returns the roles' addresses."""
    erp_tables(connection)
    connection.execute(guide_sql("The views"))
    return add_roles(connection)


def add_roles(connection):
    """Roles belong to the whole cluster, so each database's get its name. Returns their two addresses."""
    database = connection.info.dbname
    connection.execute(re.sub(r"shelfcast_(reader|writer)", rf"{database}_\1", guide_sql("The two roles")))
    return [make_conninfo(connection.info.dsn, user=f"{database}_{role}") for role in ("reader", "writer")]
