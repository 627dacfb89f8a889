"""How long the PostgreSQL adapter takes to sync a million rows.

Run `python -m benchmarks.erp_views` for the views of docs/erp.md. After `make test-erp`, add `tryton` for a
million stock moves in Tryton.
"""

import sys

import psycopg
from psycopg.conninfo import make_conninfo

from benchmarks.common import scratch_database, timed
from shelfcast.service.clock import Clock
from shelfcast.service.erp.sync import ErpSync
from shelfcast.service.intake.intake import Intake
from shelfcast.storage.rows import RowStore
from shelfcast_erp import Access, open_adapter
from tests.erp.tryton.driver import tryton_shop
from tests.guide import example_erp

EXAMPLE = """
INSERT INTO shop SELECT 'store ' || n, 'Europe/Paris' FROM generate_series(0, 9) AS n;
INSERT INTO vendor_product SELECT 'item ' || n, 'vendor ' || n % 20, 3, 1, 2.5, 6
FROM generate_series(0, 996) AS n;
INSERT INTO assortment SELECT id, product_code FROM shop, vendor_product;
INSERT INTO bin SELECT *, 40 FROM assortment;
INSERT INTO receipt_line
SELECT now() - (1000000 - n) * interval '1 minute', 'store ' || n % 10, 'item ' || n % 997, 1 + n % 4
FROM generate_series(1, 1000000) AS n;
"""
EXAMPLE_SALE = "INSERT INTO receipt_line VALUES (now() - %s * interval '1 day', 'store 1', 'item 1', 2)"

_MOVES = """
INSERT INTO stock_move
    (company, product, unit, quantity, internal_quantity, from_location, to_location, state, effective_date)
"""
TRYTON = f"""
SET session_replication_role = replica;
{_MOVES}
SELECT company, product, unit, 1 + n % 4, 1 + n % 4, from_location, to_location, state, current_date - n
FROM generate_series(2000, 1, -1) AS n, stock_move WHERE currency IS NOT NULL;
"""
TRYTON_SALE = f"""{_MOVES}
SELECT company, product, unit, 2, 2, from_location, to_location, state, current_date - %s::int
FROM stock_move WHERE currency IS NOT NULL LIMIT 1
"""


def example(postgres):
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute("CREATE DATABASE erp")
    owner = make_conninfo(postgres, dbname="erp")
    with psycopg.connect(owner, autocommit=True) as erp:
        return owner, Access(*example_erp(erp)), EXAMPLE, EXAMPLE_SALE


def tryton(postgres):
    """One real sale of each of 100 items in 5 stores, which SQL then copies to 2,000 earlier days."""
    with tryton_shop(postgres) as shop:
        stores, supplier = [shop.add_store() for _ in range(5)], shop.add_supplier()
        skus = [shop.add_item() for _ in range(100)]
        for sku in skus:
            shop.offer(sku, supplier, 2.5)
        for store in stores:
            shop.count(store, skus[0], 1)
            for sku in skus:
                shop.sell(store, sku, 1)
        return shop.owner, shop.access, TRYTON, TRYTON_SALE


def main():
    with scratch_database() as (address, database):
        owner, access, history, sale = (tryton if "tryton" in sys.argv else example)(address)
        sync = ErpSync(open_adapter("postgres", access), Intake(database, RowStore(), Clock()))
        with psycopg.connect(owner, autocommit=True) as erp:
            erp.execute(history)
            erp.execute("VACUUM ANALYZE")
            steps = [("first sync", None), *[("unchanged", None)] * 2, ("a new sale", 0), ("back-dated", 365)]
            for name, days_ago in steps:
                if days_ago is not None:
                    erp.execute(sale, [days_ago])
                with timed(name):
                    print(sync.sync())


if __name__ == "__main__":
    main()
