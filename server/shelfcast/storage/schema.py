"""Our tables, in a schema of their own. Each change here needs a migration."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from shelfcast.tables.schema import TABLES, Kind, Table

SCHEMA = "shelfcast"
metadata = sa.MetaData(schema=SCHEMA)

_TYPES = {
    Kind.TEXT: sa.Text,
    Kind.NUMBER: sa.Double,
    Kind.WHOLE: sa.BigInteger,
    Kind.FLAG: sa.Boolean,
    Kind.DATE: sa.Date,
    Kind.MOMENT: sa.DateTime,
}


def _input_table(table: Table) -> sa.Table:
    return sa.Table(
        table.name,
        metadata,
        sa.Column("row_id", sa.BigInteger, primary_key=True, autoincrement=False),  # keeps the rows' order
        sa.Column("pushed", sa.Boolean, nullable=False),  # came over gRPC, not from a folder or the ERP
        *(
            sa.Column(column.name, _TYPES[column.kind], nullable=not column.required)
            for column in table.columns
        ),
    )


BATCHED = ("sales", "prices", "promotions")  # they grow with every day, and no query reads them
inputs = {name: _input_table(table) for name, table in TABLES.items() if name not in BATCHED}
row_batches = sa.Table(
    "row_batches",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("first_row", sa.BigInteger, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),  # Parquet: row_id, pushed and the table's columns
)

revisions = sa.Table(
    "revisions",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("revision", sa.Text, nullable=False),  # new whenever the table's rows change
    sa.Column("loaded", sa.Text, nullable=False),  # source and digest of the last folder or ERP load
)

# In both, `hours` has one bit for each hour of the store's day.
stock_looks = sa.Table(
    "stock_looks",
    metadata,
    sa.Column("date", sa.Date, primary_key=True),
    sa.Column("store", sa.Text, primary_key=True),
    sa.Column("hours", sa.Integer, nullable=False),
)
empty_shelves = sa.Table(
    "empty_shelves",
    metadata,
    sa.Column("date", sa.Date, primary_key=True),
    sa.Column("store", sa.Text, primary_key=True),
    sa.Column("sku", sa.Text, primary_key=True),
    sa.Column("hours", sa.Integer, nullable=False),
)

purchase_orders = sa.Table(
    "purchase_orders",
    metadata,
    sa.Column("order_id", sa.Text, primary_key=True),
    sa.Column("number", sa.BigInteger, sa.Identity(), nullable=False),
    sa.Column("store", sa.Text, nullable=False),
    sa.Column("supplier", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("order_date", sa.Date, nullable=False),
    sa.Column("issued", ARRAY(sa.Text), nullable=False),  # fingerprints of every version of its lines
    sa.Column("kind", sa.Text, nullable=False, server_default="purchase"),
    sa.Column("version", sa.Integer, nullable=False, server_default="1"),
    sa.Column("digest", sa.Text),  # of all that this version says
    sa.Column("sent", sa.Integer),  # the last version that the ERP answered; null if it is not to be sent
    sa.Column("erp_state", sa.Text),
    sa.Column("reference", sa.Text, nullable=False, server_default=""),
    sa.Column("message", sa.Text, nullable=False, server_default=""),
    sa.Column("edited", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("one_draft", "store", "supplier", unique=True, postgresql_where=sa.text("status = 'draft'")),
)
purchase_order_lines = sa.Table(
    "purchase_order_lines",
    metadata,
    sa.Column("order_id", sa.ForeignKey(purchase_orders.c.order_id), primary_key=True),
    sa.Column("sku", sa.Text, primary_key=True),
    sa.Column("quantity", sa.Double, nullable=False),
    sa.Column("packs", sa.Double),
    sa.Column("unit_cost", sa.Double),
    sa.Column("due", sa.Date, nullable=False),
    sa.Column("reason", sa.Text),
)
draft_versions = sa.Table(
    "draft_versions",
    metadata,
    sa.Column("order_id", sa.ForeignKey(purchase_orders.c.order_id), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("order_date", sa.Date, nullable=False),
    sa.Column("cause", sa.Text, nullable=False),
    sa.Column("model_version", sa.Text, nullable=False),
    sa.Column("lines", JSONB, nullable=False),  # each with its `inputs`
)
# Items that are not drafted for a while, because of what became of a draft.
rests = sa.Table(
    "rests",
    metadata,
    sa.Column("order_id", sa.ForeignKey(purchase_orders.c.order_id), primary_key=True),
    sa.Column("sku", sa.Text, primary_key=True),
    sa.Column("cause", sa.Text, primary_key=True),
    sa.Column("since", sa.Date, nullable=False, index=True),
)
drafting_stores = sa.Table(
    "drafting_stores",
    metadata,
    sa.Column("store", sa.Text, primary_key=True),  # empty for the whole chain
    sa.Column("mode", sa.Text),
    sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("wanted", sa.Boolean, nullable=False, server_default=sa.false()),  # a run is owed
    sa.Column("last_run", sa.Date),  # by the schedule
    sa.Column("report", sa.Text, nullable=False, server_default=""),
)
freshness = sa.Table(
    "freshness",
    metadata,
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("confirmed", sa.Double, nullable=False),  # Unix time
)
