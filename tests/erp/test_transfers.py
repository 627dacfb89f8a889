"""Internal transfers keep the promises that purchase orders do."""

import pytest

from shelfcast.errors import UnavailableError


@pytest.fixture
def donor(corner):
    """A store with 100 that it will never sell, a day's journey away."""
    store = corner.shop.other_store
    corner.shop.count(store, corner.sku, 100)
    corner.rates[corner.store, corner.sku] = 2
    lane = {"from_store": store, "to_store": corner.store, "days": 1, "unit_cost": 0.001}
    corner.drafting.sync()
    if corner.shop.adapter == "odoo":  # it keeps lanes itself
        corner.shop.add_lane(**lane)
    else:
        corner.push("lanes", lane)
    return store


def transfer_in(documents):
    [transfer] = [each for each in documents if each.kind == "transfer"]
    return transfer


def test_surplus_is_drafted_as_one_transfer_that_orders_allow_for(corner, donor):
    [transfer] = corner.run()
    [line] = transfer.lines
    assert (transfer.kind, transfer.source, transfer.state) == ("transfer", donor, "draft")
    assert line.due == corner.day(1) and line.quantity > 0 and line.reason
    assert corner.run() == [transfer]
    corner.shop.confirm(transfer.reference)
    assert [(each.reference, each.state) for each in corner.run()] == [(transfer.reference, "confirmed")]
    tables = corner.answers.current().tables
    assert tables.open_orders.filter(sku=corner.sku)["quantity", "status", "from_store"].rows() == [
        (line.quantity, "confirmed", donor)
    ]
    on_hand, reserved = tables.stock.filter(store=donor, sku=corner.sku)["on_hand", "reserved"].row(0)
    assert on_hand - reserved == 100 - line.quantity


def test_an_untouched_transfer_is_updated_and_an_edited_one_is_the_buyers(corner, donor):
    first = transfer_in(corner.run())
    corner.rates[corner.store, corner.sku] = 4
    second = transfer_in(corner.run())
    assert second.reference == first.reference and second.lines[0].quantity > first.lines[0].quantity
    corner.shop.edit(first.reference, corner.sku, 90)
    corner.run()
    assert corner.quantities() == [90]


def test_a_transfer_is_withdrawn_with_its_need_and_a_cancelled_one_stays_away(corner, donor):
    corner.run()
    corner.rates.clear()
    assert corner.run() == []
    corner.rates[corner.store, corner.sku] = 2
    corner.shop.cancel(transfer_in(corner.run()).reference)
    assert "transfer" not in [each.kind for each in corner.run()]


def test_a_transfer_whose_answer_was_lost_is_drafted_once(corner, donor, monkeypatch):
    write = corner.adapter.write

    def lose_answer(drafts):
        monkeypatch.undo()
        write(drafts)
        raise UnavailableError("the ERP: timed out")

    monkeypatch.setattr(corner.adapter, "write", lose_answer)
    assert corner.drafting.draft().waiting == 1
    corner.shop.settle()
    assert len(corner.run()) == 1
