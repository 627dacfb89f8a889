"""Drafting into the docs' example ERP, while it is slow, down or restored."""

import threading
from datetime import UTC, datetime, time

import pytest

from shelfcast.errors import InputError
from shelfcast.service.clock import Clock
from shelfcast.service.intake.intake import Changes
from tests.desk import Desk
from tests.shops import AS_OF, day

pytestmark = pytest.mark.slow

JOB = """
INSERT INTO purchase_line SELECT order_id, store, source, sku, quantity, due, unit_cost
FROM shelfcast_feed.outbox,
    jsonb_to_recordset(lines) AS (sku text, quantity numeric, due date, unit_cost numeric);
UPDATE shelfcast_feed.outbox SET handled = version, written = version;
"""


@pytest.fixture
def now():
    return [datetime.combine(AS_OF, time(1), UTC).timestamp()]


@pytest.fixture
def desk(database, adapter, now):
    desk = Desk(database, Clock(now=lambda: now[0]), adapter, stale_hours=2)
    desk.needs["north", "milk"] = 10
    desk.drafting.sync()
    return desk


def outbox(erp):
    return erp.execute(
        "SELECT version, (lines -> 0 -> 'quantity')::float8 FROM shelfcast_feed.outbox"
    ).fetchall()


def seen(desk, status="draft"):
    desk.drafting.sync()
    return [(order.erp_state, order.message) for order in desk.orders(status)]


def test_a_draft_is_queued_then_read_back_then_the_buyers(desk, erp):
    desk.drafting.draft()
    assert outbox(erp) == [(1, 12)] and seen(desk) == [("queued", "")]
    erp.execute(JOB + "UPDATE purchase_line SET cost = 2")
    assert seen(desk) == [("untouched", "milk costs 2, not 1.5")]
    assert desk.drafting.draft().drafted.unchanged == 1
    erp.execute("UPDATE purchase_line SET approved = true")
    assert seen(desk, "taken") == [("confirmed", "")]
    assert desk.drafting.draft().drafted.created == 0
    counts = desk.drafting.counts()
    assert (counts["made"], counts["accepted"], counts["edited"]) == (1, 1, 0)


def test_a_refused_draft_says_why_and_is_tried_again_by_the_next_run_only(desk, erp):
    desk.drafting.draft()
    erp.execute("UPDATE shelfcast_feed.outbox SET handled = version, refusal = 'no account'")
    assert seen(desk) == [("refused", "no account")]
    desk.auto.tick()
    assert outbox(erp) == [(1, 12)]
    assert desk.auto.states()[0].report.endswith("The ERP refused the order on dairy: no account")
    desk.drafting.draft()
    assert outbox(erp) == [(2, 12)]


def test_a_draft_that_the_erp_lost_with_a_backup_is_sent_again(desk, erp):
    desk.drafting.draft()
    erp.execute("TRUNCATE shelfcast_feed.outbox")
    desk.drafting.sync()
    desk.auto.tick()
    assert outbox(erp) == [(1, 12)]


def test_a_draft_that_was_copied_in_by_hand_is_not_sent_once_writing_is_switched_on(desk, erp):
    desk.erp.writes = False
    desk.drafting.draft()
    row = [desk.orders()[0].order_id, day(2)]
    erp.execute("INSERT INTO purchase_line VALUES (%s, 'north', 'dairy', 'milk', 12, %s, 1.5)", row)
    desk.erp.writes = True
    desk.drafting.draft()
    assert outbox(erp) == [] and len(desk.orders("taken")) == 1


def test_a_hung_erp_holds_up_neither_a_push_nor_the_caller(desk, adapter, erp, monkeypatch):
    back, read = threading.Event(), adapter.read
    monkeypatch.setattr(adapter, "read", lambda ids: back.wait(60) and read(ids))
    desk.drafting.patience = 0.05
    outcome = desk.drafting.draft()
    assert outcome.waiting == 1 and "has not finished" in outcome.erp_error
    desk.push("store_days", {"date": day(-1), "store": "north", "footfall": 250})
    assert outbox(erp) == []
    back.set()
    desk.auto.tick()
    assert outbox(erp) == [(1, 12)]


def test_nothing_is_drafted_from_an_old_sync_and_the_call_is_made_good_later(desk, erp, now):
    erp.execute("ALTER VIEW shelfcast_feed.stock RENAME TO gone")
    now[0] += 3 * 3600
    outcome = desk.drafting.draft(force=True)
    assert desk.orders() == [] and "over 2 hours" in outcome.held[0].message
    assert desk.freshness.age() == 3 * 3600
    erp.execute("ALTER VIEW shelfcast_feed.gone RENAME TO stock")
    desk.drafting.sync()
    desk.auto.tick()
    assert outbox(erp) == [(1, 12)] and desk.freshness.age() == 0


def test_the_stop_switch_holds_back_drafts_that_were_waiting(desk, erp):
    desk.drafting.record(["north"], "call")
    desk.auto.switch((), None, stopped=True)
    desk.drafting.deliver(["north"])
    assert outbox(erp) == []
    desk.auto.switch((), None, stopped=False)
    desk.auto.tick()
    assert outbox(erp) == [(1, 12)]


def test_after_our_own_database_is_restored_the_erps_newer_draft_is_overtaken(desk, erp):
    desk.drafting.draft()
    erp.execute(
        "UPDATE shelfcast_feed.outbox SET version = 5;" + JOB + "UPDATE purchase_line SET ordered = 48"
    )
    desk.drafting.draft()
    assert outbox(erp) == [(6, 12)] and desk.orders("withdrawn") == []


def test_why_drafts_cannot_be_sent_is_in_the_stores_report(desk, erp):
    erp.execute(f"REVOKE ALL ON shelfcast_feed.outbox FROM {erp.info.dbname}_writer")
    desk.auto.switch((), "on", None)
    with pytest.raises(InputError):
        desk.auto.tick()
    [state] = desk.auto.states()
    assert state.waiting == 1 and "permission denied for table outbox" in state.switch.report


def test_a_region_syncs_only_its_own_rows(database, adapter, erp, now):
    erp.execute("""
        CREATE OR REPLACE VIEW shelfcast_feed.stores AS
        SELECT id AS store, zone AS timezone, id AS region FROM shop;
        INSERT INTO shop VALUES ('south', 'UTC');
        INSERT INTO assortment VALUES ('south', 'milk');
    """)
    north, south = (Desk(database, Clock(now=lambda: now[0]), adapter, name) for name in ("north", "south"))
    north.erp.sync()
    erp.execute("TRUNCATE bin")
    assert south.erp.sync() == Changes(rows_added=1, rows_removed=0)
    assert north.erp.sync() == Changes(rows_added=1, rows_removed=1)


def test_a_purchase_confirmed_while_its_withdrawal_is_queued_is_not_left_doubled(desk, erp):
    desk.drafting.draft()
    erp.execute(JOB + "UPDATE vendor_product SET vendor_id = 'farm'")
    desk.drafting.draft()
    erp.execute("UPDATE purchase_line SET approved = true")
    assert seen(desk) == [("queued", "")]
    desk.auto.tick()
    assert desk.orders() == [] and outbox(erp) == [(2, None), (2, None)]


def test_a_draft_that_the_erp_will_not_withdraw_counts_as_an_open_order(desk, erp):
    desk.drafting.draft()
    erp.execute(JOB + "UPDATE vendor_product SET vendor_id = 'farm'")
    desk.drafting.draft()
    erp.execute("UPDATE shelfcast_feed.outbox SET handled = version, refusal = 'locked' WHERE lines = '[]'")
    assert seen(desk, "taken") == [("refused", "locked")]
    desk.auto.tick()
    assert desk.orders() == []


def test_a_draft_that_a_backup_of_the_erp_has_in_an_older_version_is_sent_again(desk, erp):
    desk.drafting.draft()
    erp.execute(JOB + "CREATE TABLE backup AS TABLE shelfcast_feed.outbox")
    desk.needs["north", "milk"] = 24
    desk.drafting.draft()
    erp.execute("TRUNCATE shelfcast_feed.outbox; INSERT INTO shelfcast_feed.outbox TABLE backup")
    desk.drafting.sync()
    desk.auto.tick()
    assert outbox(erp) == [(2, 24)]


def test_a_cancelled_version_that_our_own_backup_lacks_stays_away(desk, erp):
    desk.drafting.draft()
    erp.execute("UPDATE shelfcast_feed.outbox SET version = 5;" + JOB)
    erp.execute("UPDATE purchase_line SET cancelled = true")
    assert desk.drafting.draft().drafted.created == 0


def test_the_other_items_of_a_draft_that_read_back_wrong_are_drafted_again_at_once(desk, erp):
    desk.needs["north", "tea"] = 505
    desk.drafting.draft()
    erp.execute(JOB + "UPDATE purchase_line SET ordered = 144 WHERE product_code = 'milk'")
    desk.drafting.sync()
    desk.drafting.deliver(["north"])
    desk.auto.tick()
    assert desk.ordered() == {("north", "tea"): 5}


def test_a_draft_that_waited_is_not_sent_for_a_store_whose_sales_have_since_stopped(desk, erp, now):
    desk.drafting.record(["north"], "call")
    now[0] += 5 * 86400
    assert desk.drafting.draft().waiting == 1 and outbox(erp) == []


def test_a_cancelled_draft_that_the_buyer_brings_back_ends_its_items_rest(desk, erp):
    desk.drafting.draft()
    erp.execute(JOB + "UPDATE purchase_line SET cancelled = true")
    desk.drafting.sync()
    assert "on_hold" in desk.alerts("north", "milk")
    erp.execute("UPDATE purchase_line SET cancelled = false, changed_by = 'a buyer'")
    desk.erp.sync()  # this one finds it among the open orders, and the next asks after it
    assert seen(desk, "taken") == [("edited", "")] and "on_hold" not in desk.alerts("north", "milk")
