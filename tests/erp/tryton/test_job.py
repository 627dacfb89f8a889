"""The outbox's job, as cron runs it."""

import psycopg
import pytest

from shelfcast_erp.interface import State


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
