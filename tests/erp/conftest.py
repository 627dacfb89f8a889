"""One contract for every adapter: each test that asks for `shop` runs in a real Odoo and a real Tryton."""

import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import polars as pl
import pytest

from shelfcast.service.clock import Clock
from shelfcast.storage.database import Database
from shelfcast_erp import open_adapter
from tests.desk import Desk
from tests.erp.tryton.driver import tryton_shop


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker("erp")


def trading(shop):
    """An ERP with no sales at all is refused."""
    store, sku = shop.add_store(), shop.add_item()
    shop.count(store, sku, 1)
    shop.sell(store, sku, 1)
    # Stores are slow to make, so tests share two that never sell, and keep apart by their items.
    shop.corner_store, shop.other_store = shop.add_store(), shop.add_store()
    return shop


@pytest.fixture(scope="session")
def tryton(postgres):
    with tryton_shop(postgres.address) as shop:
        yield trading(shop)


@pytest.fixture(scope="session")
def odoo(postgres, tmp_path_factory):
    from tests.erp.odoo.driver import odoo_shop

    with odoo_shop(postgres.address, tmp_path_factory.mktemp("odoo")) as shop:
        yield trading(shop)


@pytest.fixture(params=["tryton", "odoo"])
def shop(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def migrated(new_database):
    with closing(Database(address := new_database())) as database:
        database.migrate()
    return address


class Corner(Desk):
    """A store that has run out of an item which a supplier sells at 5, and shelfcast drafting for it."""

    def __init__(self, shop, address):
        self.shop, self.address, self.days_later = shop, address, 0
        self.adapter = open_adapter(shop.adapter, shop.access)
        self.clock = Clock(now=lambda: time.time() + self.days_later * 86400)
        super().__init__(Database(address), self.clock, self.adapter)
        self.drafting.patience = 600
        self.store, self.supplier, self._skus = shop.corner_store, shop.add_supplier(), []
        self.sku = self.item()

    def move_to_a_new_store(self):
        self.store = self.shop.add_store()
        self.shop.count(self.store, self.sku, 0)

    def item(self, unit="piece", price=5, bought_by=None, **terms):
        sku = self.shop.add_item(unit)
        if price:
            self.shop.offer(sku, self.supplier, price, unit=bought_by, **terms)
        self.shop.count(self.store, sku, 0)
        self._skus.append(sku)
        return sku

    def day(self, offset):
        return datetime.fromtimestamp(self.clock.now(), UTC).date() + timedelta(offset)

    def run(self, need=None, sku=None):
        """Draft, let the ERP do its part, and read it back. Gives the store's open documents."""
        if need is not None:
            self.needs[self.store, sku or self.sku] = need
        if not self.erp.last_success:
            self.drafting.sync()
        outcome = self.drafting.draft()
        assert (outcome.waiting, outcome.erp_error) == (0, "")
        self.shop.settle()
        self.drafting.sync()
        assert [order.message for order in self.orders() if order.kind == "purchase" and order.message] == []
        return self.documents()

    def documents(self):
        ours = (
            each
            for each in self.shop.documents(self.store)
            if any(line.sku in self._skus for line in each.lines)
        )
        return [each for each in ours if each.state != "cancelled"]

    def quantities(self):
        return [line.quantity for each in self.documents() for line in each.lines]

    def to_come(self):
        self.drafting.sync()
        return (
            self.answers.current()
            .tables.open_orders.filter(pl.col("sku").is_in(self._skus))["quantity"]
            .sum()
        )

    def confirmed(self, quantity, days=2):
        reference = self.shop.draft(self.store, self.supplier, self.sku, quantity, self.day(days))
        self.shop.confirm(reference)
        return reference


@pytest.fixture
def corner(shop, new_database, migrated):
    """The ERPs run on the real clock, so a test that would straddle a midnight waits for it."""
    if (left := -time.time() % 86400) < 120:
        time.sleep(left + 1)
    corner = Corner(shop, new_database(migrated))
    with closing(corner.database):
        yield corner
