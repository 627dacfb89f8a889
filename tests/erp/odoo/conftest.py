import pytest

from shelfcast_erp.odoo import Odoo


@pytest.fixture(scope="session")
def adapter(odoo):
    """It lives through all the tests, so each of them is also a test of incremental reading."""
    return Odoo(odoo.access)


# Warehouses are slow to make. Tests share these, and keep apart by their items.
@pytest.fixture(scope="session")
def store(odoo):
    return odoo.add_store()


@pytest.fixture(scope="session")
def depot(odoo):
    return odoo.add_store()


@pytest.fixture
def sku(odoo):
    return odoo.add_item()


@pytest.fixture
def vendor(odoo):
    return odoo.add_supplier()
