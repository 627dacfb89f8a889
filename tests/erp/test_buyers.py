"""Living with buyers and other robots."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from shelfcast.service.erp.diagnosis import diagnose
from shelfcast_erp.interface import Draft, Kind, Line, State, Verdict


def test_an_untouched_draft_follows_the_need_and_is_withdrawn_with_it(corner):
    [first], [second] = corner.run(10), corner.run(25)
    assert (second.reference, second.lines[0].quantity) == (first.reference, 25)
    corner.shop.count(corner.store, corner.sku, 25)
    assert corner.run() == []
    assert [order.erp_state for order in corner.orders("withdrawn")] == ["withdrawn"]
    assert corner.run(30)[0].order_id != first.order_id and corner.quantities() == [5]


def test_a_draft_that_a_buyer_raised_is_theirs_and_counts(corner):
    [document] = corner.run(10)
    corner.shop.edit(document.reference, corner.sku, 12)
    corner.run(0)
    assert corner.quantities() == [12]
    corner.run(20)
    assert corner.quantities() == [12, 8]


def test_what_a_buyer_cut_or_removed_is_not_made_up_before_its_next_review(corner):
    removed = corner.item()
    corner.needs[corner.store, removed] = 3
    [document] = corner.run(10)
    corner.shop.edit(document.reference, corner.sku, 4)
    corner.shop.edit(document.reference, removed, 0)
    corner.run()
    assert corner.quantities() == [4]
    assert "A buyer cut it" in corner.alerts(corner.store, removed)["on_hold"]


@pytest.mark.parametrize("way", ["cancel", "delete"])
def test_a_cancelled_draft_does_not_come_back_the_next_morning(corner, way):
    [document] = corner.run(10)
    getattr(corner.shop, way)(document.reference)
    assert corner.run() == []
    corner.days_later = 1
    assert corner.run() == [] and len(corner.orders("cancelled")) == 1
    corner.days_later = 14
    corner.run()
    assert corner.quantities() == [10]


@pytest.mark.parametrize("touch", ["edit", "confirm"])
@pytest.mark.parametrize("need", [25, 0])
def test_a_touch_between_our_sync_and_our_write_wins(corner, monkeypatch, touch, need):
    [document], write = corner.run(10), corner.adapter.write

    def touched_first(drafts):
        monkeypatch.undo()
        getattr(corner.shop, touch)(document.reference, *((corner.sku, 12) if touch == "edit" else ()))
        return write(drafts)

    monkeypatch.setattr(corner.adapter, "write", touched_first)
    corner.run(need)
    theirs = 12 if touch == "edit" else 10
    assert corner.quantities() == ([theirs, need - theirs] if need else [theirs])


def test_an_item_that_the_erps_own_rule_covers_is_reported_and_not_ordered(corner):
    corner.shop.add_rule(corner.store, corner.sku, 5, 20)
    assert corner.run(10) == []
    assert "on_hold" in corner.alerts(corner.store, corner.sku)


def test_the_erp_refuses_a_draft_for_a_supplier_archived_since_the_sync(corner):
    lines = (Line(corner.sku, 10, corner.day(2), 5),)
    draft = Draft(f"SC-{corner.sku}", 1, Kind.PURCHASE, corner.store, corner.supplier, corner.day(0), lines)
    corner.shop.archive_supplier(corner.supplier)
    [echo] = corner.adapter.write([draft])
    corner.shop.settle()
    if echo.state is State.QUEUED:
        [echo] = corner.adapter.read([draft.order_id]).echoes
    assert echo.state is State.REFUSED and "archived" in echo.message
    assert corner.documents() == []


def test_a_draft_that_reads_back_wrong_is_withdrawn_and_reported(corner, monkeypatch):
    write = corner.adapter.write

    def in_dozens(draft):
        return replace(draft, lines=tuple(replace(line, quantity=line.quantity * 12) for line in draft.lines))

    monkeypatch.setattr(corner.adapter, "write", lambda drafts: write(list(map(in_dozens, drafts))))
    corner.run(24)
    assert corner.run() == []
    assert corner.orders("withdrawn")[0].message == f"{corner.sku} has 288, not 24"
    assert "did not store it as meant" in corner.alerts(corner.store, corner.sku)["on_hold"]


def test_old_sales_that_are_entered_late_reach_the_history(corner):
    corner.move_to_a_new_store()
    series, now = (corner.store, corner.sku), datetime.now(UTC)
    corner.shop.count(*series, 50, now - timedelta(400))
    corner.shop.sell(*series, 5, now - timedelta(1))
    corner.drafting.sync()
    corner.shop.sell(*series, 7, now - timedelta(300))
    corner.shop.sell(*series, -2, now - timedelta(200))
    corner.drafting.sync()
    tables = corner.answers.current().tables
    sold = tables.sales.filter(pl.col("quantity") != 0, sku=corner.sku).sort("date")
    assert sold.select("date", "quantity").rows() == [
        (corner.day(-300), 7),
        (corner.day(-200), -2),
        (corner.day(-1), 5),
    ]
    assert tables.stock.filter(store=corner.store, sku=corner.sku)["on_hand"].item() == 40


def test_the_doctor_finds_no_fault_in_the_set_up_that_the_docs_give(corner):
    findings = list(diagnose(corner.adapter, corner.day(0)))
    assert [each for each in findings if each.verdict is Verdict.FAULT] == []
    assert {each.topic for each in findings} == {"connection", "rights", "version", "data"}
