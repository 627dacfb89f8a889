"""How long a real Odoo with a million stock moves takes to sync into shelfcast's database.

Run: python -m tests.erp.odoo.install && python -m benchmarks.odoo_sync [--moves N]
"""

import argparse
import tempfile
from datetime import date
from pathlib import Path

from benchmarks.common import scratch_database, timed
from shelfcast.service.clock import Clock
from shelfcast.service.erp.sync import ErpSync
from shelfcast.service.intake.intake import Intake
from shelfcast.storage.rows import RowStore
from shelfcast_erp.odoo import Odoo
from tests.erp.odoo.driver import odoo_shop
from tests.erp.odoo.looks import as_owner, clone

STORES, ITEMS, DAYS = 10, 1_000, 730
FIRST_ID = 1_000  # of the copies, in each table
_INDEXES = """
    SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid IN ('stock_move'::regclass, 'stock_move_line'::regclass) AND NOT indisunique
"""


def fill(odoo, moves):
    """Odoo makes one of each record, and SQL copies them. One move in twenty is a receipt of an order."""
    stores, vendor, sku = [odoo.add_store() for _ in range(STORES)], odoo.add_supplier(), odoo.add_item()
    offer, get = odoo.offer(sku, vendor, 2), odoo.staff.get
    odoo.confirm(reference := odoo.draft(stores[0], vendor, sku, 10, date.today()))
    odoo.receive(reference, sku, 10)
    sale, [receipt] = odoo.sell(stores[0], sku, 1), odoo.receipts(reference, "done")
    shelves = [odoo.warehouse(store)["lot_stock_id"] for store in stores]
    own, shelf = f"{FIRST_ID} + n", f"(ARRAY{shelves})[1 + n % {STORES}]"
    item = f"{FIRST_ID} + n / {STORES} % {ITEMS}"
    received, orders = moves // 20, STORES * DAYS // 7
    sold = moves - received

    def spread(count):
        return f"current_date - {DAYS} + (n * {DAYS} / {count})::int + interval '12 hours'"

    template = get("product.product", "product_tmpl_id", id=int(sku))
    quant = get("stock.quant", product_id=int(sku), location_id=shelves[0])
    copies = [
        ("product_template", template, ITEMS, {"id": own}),
        ("product_product", sku, ITEMS, {"id": own, "product_tmpl_id": own}),
        ("product_supplierinfo", offer, ITEMS, {"product_id": own, "product_tmpl_id": own}),
        (
            "stock_quant",
            quant,
            STORES * ITEMS,
            {"product_id": item, "location_id": shelf, "quantity": "n % 9"},
        ),
        (
            "purchase_order",
            odoo.record(reference)[1],
            orders,
            {"id": own, "date_approve": f"{spread(orders)} - interval '3 days'"},
        ),
        ("stock_picking", receipt, orders, {"id": own, "name": "'IN/' || n"}),
    ]
    kinds = (
        (sale, sold, {"location_id": shelf, "product_id": f"{FIRST_ID} + abs(hashint8(n) % {ITEMS})"}, 1),
        (
            receipt,
            received,
            {
                "location_dest_id": shelf,
                "product_id": item,
                "picking_id": f"{FIRST_ID} + n * {orders} / {received}",
            },
            19,
        ),
    )
    for (picking, count, changes, units), first in zip(kinds, (FIRST_ID, FIRST_ID + sold), strict=True):
        changes |= {"id": f"{first} + n", "date": spread(count), "quantity": units}
        copies.append(("stock_move", get("stock.move", picking_id=picking), count, changes))
        line = changes | {"move_id": changes["id"], "quantity_product_uom": units}
        copies.append(("stock_move_line", get("stock.move.line", picking_id=picking), count, line))

    with as_owner(odoo, autocommit=True) as connection:
        connection.execute("SET session_replication_role = replica; SET maintenance_work_mem = '512MB'")
        indexes = connection.execute(_INDEXES).fetchall()
        connection.execute(f"DROP INDEX {', '.join(name for name, _ in indexes)}")
        for table, original, count, changes in copies:
            clone(connection, table, original, count, **changes)
            connection.execute(f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")
        connection.execute(
            "INSERT INTO purchase_order_stock_picking_rel "
            f"SELECT id, id FROM purchase_order WHERE id >= {FIRST_ID}"
        )
        for _, definition in indexes:
            connection.execute(definition)
        connection.execute("VACUUM ANALYZE")
    return stores[0], sku


def measure(odoo, database, store, sku):
    erp = ErpSync(Odoo(odoo.access), Intake(database, RowStore(), Clock()))
    with timed("first sync"):
        print(erp.sync())
    for _ in range(3):
        with timed("unchanged"):
            erp.sync()
    odoo.sell(store, sku, 1)
    with timed("after a sale"):
        print(erp.sync())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1_000_000)
    moves = parser.parse_args().moves
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_database() as (address, database),
        odoo_shop(address, Path(folder)) as odoo,
    ):
        measure(odoo, database, *fill(odoo, moves))


if __name__ == "__main__":
    main()
