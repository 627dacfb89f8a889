"""A database from before drafts went to the ERP opens whole."""

import hashlib
from contextlib import closing
from datetime import datetime, time
from pathlib import Path

from alembic import command
from alembic.config import Config

from shelfcast.service.clock import Clock
from shelfcast.storage import database as module
from shelfcast.storage.database import Database
from tests.desk import Desk
from tests.shops import AS_OF, Shop, day


def test_its_drafts_keep_their_ids_and_its_pushes_outlast_an_unchanged_folder(new_database):
    shop = Shop()
    shop.item(sku="milk", on_hand=0)
    as_it_was = hashlib.sha256(shop.tables().stock.drop("hold").write_csv().encode()).hexdigest()
    with closing(Database(new_database())) as database:
        with database.writing() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(Path(module.__file__).with_name("migrations")))
            connection.exec_driver_sql("CREATE SCHEMA shelfcast; SET LOCAL search_path = shelfcast")
            command.upgrade(config, "0001")
            connection.exec_driver_sql(f"""
                INSERT INTO stock VALUES (0, true, 'S1', 'milk', 4, 0, NULL, 10);
                INSERT INTO revisions VALUES ('stock', 'a', 'the folder: {as_it_was}');
                INSERT INTO purchase_orders
                VALUES ('SC-1', DEFAULT, 'S1', 'V1', 'draft', '{day(-1)}', '{{f}}');
                INSERT INTO purchase_order_lines VALUES ('SC-1', 'milk', 9, 9, 10, '{day(3)}', 'Why.');
            """)
        database.migrate()
        desk = Desk(database, Clock(AS_OF, datetime.combine(AS_OF, time(8)).timestamp))
        [order] = desk.orders()
        assert (order.kind, order.waiting, order.lines[0]["reason"]) == ("purchase", False, "Why.")
        desk.intake.load_folder(shop.tables())
        assert desk.drafting.draft().drafted.updated == 1
        assert (desk.orders()[0].order_id, desk.ordered()) == ("SC-1", {("S1", "milk"): 6})
