"""Drafts that are sent to an ERP: their versions, their fate, and the switches that govern them."""

from alembic import op

revision = "0003"
down_revision = "0002"

_ORDER = "order_id text REFERENCES shelfcast.purchase_orders"
TABLES = {
    "draft_versions": f"""{_ORDER}, version int4, made_at timestamptz NOT NULL, order_date date NOT NULL,
        cause text NOT NULL, model_version text NOT NULL, lines jsonb NOT NULL,
        PRIMARY KEY (order_id, version)""",
    "rests": f"{_ORDER}, sku text, cause text, since date NOT NULL, PRIMARY KEY (order_id, sku, cause)",
    "drafting_stores": """store text PRIMARY KEY, mode text, stopped bool NOT NULL DEFAULT false,
        wanted bool NOT NULL DEFAULT false, last_run date, report text NOT NULL DEFAULT ''""",
    "freshness": "subject text PRIMARY KEY, confirmed float8 NOT NULL",
}


def upgrade() -> None:
    op.execute("ALTER TABLE shelfcast.stock ADD hold text")
    op.execute("ALTER TABLE shelfcast.stores ADD draft_at text")
    op.execute("""
        ALTER TABLE shelfcast.purchase_orders
        ADD kind text NOT NULL DEFAULT 'purchase', ADD version int4 NOT NULL DEFAULT 1, ADD digest text,
        ADD sent int4, ADD erp_state text, ADD reference text NOT NULL DEFAULT '',
        ADD message text NOT NULL DEFAULT '', ADD edited bool NOT NULL DEFAULT false
    """)
    op.execute("""
        UPDATE shelfcast.purchase_orders SET kind = 'transfer'
        WHERE supplier IN (SELECT store FROM shelfcast.stock)
    """)
    for name, columns in TABLES.items():
        op.execute(f"CREATE TABLE shelfcast.{name} ({columns})")
    op.execute("CREATE INDEX ix_shelfcast_rests_since ON shelfcast.rests (since)")
