import psycopg
import pytest

from shelfcast_erp import Access, open_adapter
from tests.guide import example_erp
from tests.shops import day

SHOP = f"""
INSERT INTO shop VALUES ('north', 'Australia/Sydney');
INSERT INTO assortment VALUES ('north', 'milk'), ('north', 'tea');
INSERT INTO bin VALUES ('north', 'tea', 500);
INSERT INTO vendor_product VALUES ('milk', 'dairy', 2, 1, 1.5, 6), ('tea', 'dairy', 2, 1, 3, 1);
INSERT INTO receipt_line
SELECT at, 'north', sku, units FROM (VALUES ('milk', 10), ('tea', 2)) AS sold (sku, units),
    generate_series('{day(-30)} 02:00+00'::timestamptz, '{day(-1)} 02:00+00', '1 day') AS at;
"""


@pytest.fixture
def erp(new_database):
    with psycopg.connect(new_database(), autocommit=True) as connection:
        yield connection


@pytest.fixture
def access(erp):
    addresses = example_erp(erp)
    erp.execute(SHOP)
    return Access(*addresses)


@pytest.fixture
def adapter(access):
    return open_adapter("postgres", access)
