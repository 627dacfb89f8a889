"""Odoo's Merge keeps the oldest request for quotation, and cancels the others."""

import pytest


@pytest.fixture
def shop(odoo):
    return odoo


def older_request(corner, days):
    """A buyer's own, for another item."""
    reference = corner.shop.draft(corner.store, corner.supplier, corner.item(), 1, corner.day(2))
    corner.shop.staff.write(*corner.shop.record(reference), date_order=f"{corner.day(-days)} 00:00:00")
    return reference


def test_a_merged_draft_lives_on_in_the_buyers_order_until_that_is_cancelled(corner):
    [ours] = corner.run(10)
    reference = ours.reference
    for days in (2, 3):
        corner.shop.merge(reference, reference := older_request(corner, days))
        assert [document.reference for document in corner.run()] == [reference]
        assert [(order.reference, order.erp_state) for order in corner.orders("taken")] == [
            (reference, "edited")
        ]
        assert "on_hold" not in corner.alerts(corner.store, corner.sku)
    corner.run(25)
    assert sorted(corner.quantities()) == [1, 1, 10, 15]
    corner.shop.cancel(reference)
    corner.run()
    assert "A buyer cancelled" in corner.alerts(corner.store, corner.sku)["on_hold"]
