"""How long the PostgreSQL adapter takes to sync a million rows of sales, through the views of docs/erp.md.

Run it from the repository's root: `python -m benchmarks.erp_views`.
"""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from psycopg.conninfo import make_conninfo

from shelfcast.embedded.home import claim_home
from shelfcast.embedded.postgres import embedded_postgres
from shelfcast.service.clock import Clock
from shelfcast.service.erp_sync import ErpSync
from shelfcast.service.intake import Intake
from shelfcast.storage.database import Database
from shelfcast.storage.rows import RowStore
from shelfcast_erp import Access, open_adapter
from tests.guide import example_erp

SHOP = """
INSERT INTO shop SELECT 'store ' || n, 'Europe/Paris' FROM generate_series(0, 9) AS n;
INSERT INTO vendor_product SELECT 'item ' || n, 'vendor ' || n % 20, 3, 1, 2.5, 6
FROM generate_series(0, 996) AS n;
INSERT INTO assortment SELECT id, product_code FROM shop, vendor_product;
INSERT INTO bin SELECT *, 40 FROM assortment;
INSERT INTO receipt_line
SELECT now() - (1000000 - n) * interval '1 minute', 'store ' || n % 10, 'item ' || n % 997, 1 + n % 4
FROM generate_series(1, 1000000) AS n;
ANALYZE;
"""
CHANGES = {
    "first sync": "SELECT",
    "unchanged": "SELECT",
    "unchanged again": "SELECT",
    "a new sale": "INSERT INTO receipt_line VALUES (now(), 'store 1', 'item 1', 2)",
    "back-dated": "INSERT INTO receipt_line VALUES (now() - interval '1y', 'store 1', 'item 1', 2)",
}


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        claim_home(Path(folder)) as home,
        embedded_postgres(home) as server,
        closing(Database(server.address)) as database,
    ):
        database.migrate()
        with psycopg.connect(server.address, autocommit=True) as admin:
            admin.execute("CREATE DATABASE erp")
        with psycopg.connect(make_conninfo(server.address, dbname="erp"), autocommit=True) as erp:
            adapter = open_adapter("postgres", Access(*example_erp(erp)))
            erp.execute(SHOP)
            sync = ErpSync(adapter, Intake(database, RowStore(), Clock()))
            for name, change in CHANGES.items():
                erp.execute(change)
                wall, cpu = time.perf_counter(), time.process_time()
                added = sync.sync().rows_added
                wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
                print(
                    f"{name:<30}{wall:6.2f} s, {cpu:5.2f} s of shelfcast's CPU, {added:,} rows added",
                    flush=True,
                )


if __name__ == "__main__":
    main()
