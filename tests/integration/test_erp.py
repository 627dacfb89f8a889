import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from shelfcast.errors import InputError
from shelfcast_client import Rows
from shelfcast_erp import Access, open_adapter
from tests.serving import MILK, chain, eventually, one, refused
from tests.shops import day

ERP = """
CREATE TABLE receipt (at timestamptz, shop text, product text, units numeric(12, 3));
CREATE TABLE bin (shop text, product text, units numeric);
CREATE SCHEMA feed;
CREATE VIEW feed.sales AS SELECT at AS date, shop AS store, product AS sku, units AS quantity FROM receipt;
CREATE VIEW feed.stock AS SELECT shop AS store, product AS sku, units AS on_hand, 'x' AS unknown FROM bin;
CREATE VIEW feed.stores AS SELECT 'north' AS store, 'Australia/Sydney' AS timezone;
CREATE VIEW feed.items AS SELECT 7 AS sku, false AS active, 3::numeric AS shelf_life_days;
"""


@pytest.fixture
def erp(new_database):
    tables = chain().tables()
    with psycopg.connect(new_database(), autocommit=True) as erp:
        erp.execute(ERP)
        sales = tables.sales.select("date", "store", "sku", "quantity").rows()
        erp.cursor().executemany("INSERT INTO receipt VALUES (%s, %s, %s, %s)", sales)
        erp.cursor().executemany("INSERT INTO bin VALUES (%s, %s, %s)", tables.stock[:, :3].rows())
        yield erp


@pytest.fixture
def adapter(erp):
    return open_adapter(
        "postgres", Access(make_conninfo(erp.info.dsn, options="-csearch_path=feed -cTimeZone=UTC"))
    )


@pytest.fixture
def gateway(serve, adapter):
    return serve(erp=adapter, sync_seconds=3600)


def test_a_receipt_and_a_sale_in_the_erp_change_the_answer(client, erp):
    before = one(client, MILK).residual_stock[0]
    erp.execute("UPDATE bin SET units = units + 100 WHERE (shop, product) = ('north', 'milk')")
    synced = client.sync()
    assert (synced.rows_added, synced.rows_removed) == (1, 1)
    assert one(client, MILK).residual_stock[0] == before + 100
    erp.execute("INSERT INTO receipt SELECT * FROM receipt WHERE product = 'milk' AND at >= %s", [day(-21)])
    assert client.sync().rows_added == 42
    assert one(client, MILK).residual_stock[0] < before + 97


def test_the_timer_syncs_without_being_asked(serve, adapter, erp):
    client = serve(erp=adapter, sync_seconds=0.1).client
    erp.execute("UPDATE bin SET units = 900")
    assert eventually(lambda: one(client, MILK).residual_stock[0] > 800)


def test_an_unchanged_erp_causes_no_work_even_if_its_rows_come_in_another_order(gateway, erp):
    snapshot = gateway.service.answers.current()
    erp.execute("UPDATE receipt SET units = units WHERE product = 'rice'")
    synced = gateway.client.sync()
    assert (synced.rows_added, synced.rows_removed) == (0, 0)
    assert gateway.service.answers.current() is snapshot


def test_a_sale_counts_on_the_stores_own_day_and_typed_columns_are_read(gateway, erp):
    erp.execute("INSERT INTO receipt VALUES ('2025-10-01 23:30+00', 'north', 'kiwi', 1.234)")
    gateway.client.sync()
    tables = gateway.service.answers.current().outlooks[0].tables
    assert tables.sales.filter(sku="kiwi").select("date", "quantity").rows() == [(day(-4), 1.234)]
    assert tables.items.select("sku", "active", "shelf_life_days").rows() == [("7", False, 3)]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (
            "INSERT INTO bin VALUES ('north', 'kiwi', NULL)",
            r"view stock, row 5 \(store 'north', sku 'kiwi'\)",
        ),
        ("TRUNCATE bin", "view stock has no rows"),
        ("DROP VIEW feed.stock", "no view stock"),
        ("DROP VIEW feed.items", "no longer has the view items"),
        ("ALTER VIEW feed.stock RENAME on_hand TO units", "no column on_hand"),
        ("CREATE VIEW feed.lanes AS SELECT 1 / 0 AS days", "view lanes: division by zero"),
    ],
)
def test_a_failed_sync_keeps_the_last_good_data_and_says_so(client, erp, damage, cause):
    before, last_sync = one(client, MILK), client.status().last_sync
    erp.execute("UPDATE receipt SET units = 99")
    erp.execute(damage)
    with refused("FAILED_PRECONDITION", cause):
        client.sync()
    assert one(client, MILK) == before
    assert client.status().sync_error and client.status().last_sync == last_sync


def test_a_lost_view_is_missed_after_a_restart_and_an_empty_one_clears_its_table(
    gateway, serve, adapter, erp
):
    erp.execute("DROP VIEW feed.items")
    client = serve(gateway.database, erp=adapter).client
    assert "view items" in client.status().sync_error and client.status().rows["items"] == 1
    erp.execute("CREATE VIEW feed.items AS SELECT 7 AS sku WHERE false")
    assert client.sync().rows_removed == 1
    erp.execute("DROP VIEW feed.items")
    assert client.sync().rows_removed == 0


def test_a_view_cannot_write_to_the_erp(adapter, erp):
    erp.execute("CREATE SEQUENCE counter; CREATE VIEW feed.lanes AS SELECT nextval('public.counter') AS days")
    with pytest.raises(InputError, match="read-only transaction"):
        adapter.read()


def test_only_tables_that_the_erp_lacks_can_be_pushed_and_those_survive_a_sync(client):
    with refused("FAILED_PRECONDITION", "stock comes from the ERP"):
        client.push(Rows("stock", [{"store": "north", "sku": "milk", "on_hand": 1}]))
    client.push(Rows("store_days", [{"date": day(-1), "store": "north", "footfall": 250}]))
    client.sync()
    assert client.status().rows["store_days"] == 1


def test_a_restart_while_the_erp_is_down_serves_the_stored_data(gateway, serve, tmp_path):
    client = serve(
        gateway.database, erp=open_adapter("postgres", Access(f"host={tmp_path} password=hunter2"))
    ).client
    assert one(client, MILK) == one(gateway.client, MILK)
    assert "the ERP" in client.status().sync_error and "hunter2" not in client.status().sync_error
    with refused("UNAVAILABLE", "the ERP"):
        client.sync()


def test_sync_needs_an_erp(serve):
    with refused("FAILED_PRECONDITION", "without --erp"):
        serve().client.sync()


def test_rows_that_match_no_series_are_counted_once(serve, adapter, caplog):
    serve(erp=adapter, sync_seconds=3600).client.sync()
    [warning] = [message for message in caplog.messages if "matches" in message]
    assert "view items: nothing in stock matches 1 of 1 rows" in warning and "stock's '007'" in warning


def test_ignored_views_and_columns_are_logged_once(adapter, erp, caplog):
    erp.execute("CREATE VIEW feed.open_order AS SELECT 1 AS quantity")
    adapter.read()
    adapter.read()
    assert [message for message in caplog.messages if "ignored" in message] == [
        "Warning: the ERP: ignored views: 'open_order' (did you mean open_orders?)",
        "Warning: the ERP's view stock: ignored columns: 'unknown'",
    ]


def test_the_exported_plan_names_an_item_whose_bin_was_deleted(client, erp, tmp_path):
    erp.execute("DELETE FROM bin WHERE product = 'rice'")
    erp.execute("DROP VIEW feed.items; CREATE VIEW feed.items AS SELECT 'rice' AS sku, 'Basmati' AS name")
    client.sync()
    client.export_plan(str(tmp_path))
    assert "north,rice,no_stock_row" in (tmp_path / "alerts.csv").read_text()
    assert "Basmati" in (tmp_path / "report.html").read_text()
