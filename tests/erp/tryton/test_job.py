"""The outbox's job, as cron runs it."""

from dataclasses import replace

import psycopg
import pytest

from shelfcast_erp.interface import Draft, Kind, Line, State


@pytest.fixture
def shop(tryton):
    return tryton


def test_two_jobs_at_once_make_one_purchase(corner):
    corner.needs[corner.store, corner.sku] = 10
    corner.drafting.sync()
    assert corner.drafting.draft().waiting == 0 and corner.orders()[0].erp_state == State.QUEUED
    jobs = [corner.shop.script(), corner.shop.script()]
    assert [job.wait() for job in jobs] == [0, 0]
    assert corner.quantities() == [10]


def test_a_purchase_that_a_buyer_is_saving_is_left_alone(corner):
    [document] = corner.run(10)
    corner.needs[corner.store, corner.sku] = 25
    corner.drafting.draft()
    with psycopg.connect(corner.shop.owner) as buyer:
        change = "UPDATE purchase_line SET quantity = 12, write_date = now() WHERE purchase = %s"
        buyer.execute(change, [int(document.reference.split(",")[1])])
        corner.shop.settle()
    corner.shop.settle()
    assert corner.quantities() == [12]


@pytest.mark.parametrize("role", ["url", "write_url"])
def test_neither_role_can_confirm(tryton, role):
    with (
        psycopg.connect(getattr(tryton.access, role)) as connection,
        pytest.raises(psycopg.errors.InsufficientPrivilege),
    ):
        connection.execute("UPDATE public.purchase_purchase SET state = 'confirmed'")


def test_a_draft_that_breaks_the_job_is_refused_and_holds_up_no_other(corner):
    lines = (Line(corner.sku, 10, corner.day(2), 5),)
    good = Draft(f"SC-{corner.sku}", 1, Kind.PURCHASE, corner.store, corner.supplier, corner.day(0), lines)
    corner.adapter.write([bad := replace(good, order_id="SC-0", store="no number"), good])
    corner.shop.settle()
    echoes = corner.adapter.read([bad.order_id, good.order_id]).echoes
    assert [echo.state for echo in echoes] == [State.REFUSED, State.UNTOUCHED]


def test_a_party_with_a_warehouses_number_is_not_taken_for_that_warehouse(corner):
    with psycopg.connect(corner.shop.owner) as owner:
        for table, last in (("party_party", 9_000), ("stock_location", 8_997)):  # a store has three zones
            owner.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
    corner.supplier, twin = corner.shop.add_supplier(), corner.shop.add_store()
    assert corner.supplier.endswith(twin)
    sku = corner.item()
    corner.shop.count(twin, sku, 0)
    [document] = corner.run(10, sku)
    assert (document.kind, document.source) == ("purchase", corner.supplier)
