from datetime import timedelta

import pytest
from polars.testing import assert_frame_equal

from shelfcast_erp.odoo import Odoo, queries
from tests.erp.odoo.driver import moment
from tests.erp.odoo.looks import DAY, as_owner, at, rows


def sold(adapter, sku):
    found = rows(adapter, "sales", "date", "quantity", sku=sku)
    return [((day - DAY).days, units) for day, units in found if units]


def test_a_sales_order_is_reserved_until_delivered_and_then_sold_in_stock_units(odoo, adapter, store, sku):
    odoo.count(store, sku, 30)
    line = {"product_id": int(sku), "product_uom_qty": 2, "product_uom_id": odoo.units["dozen"]}
    customer = odoo.staff.create("res.partner", name="A customer")
    order = odoo.staff.create(
        "sale.order", partner_id=customer, warehouse_id=odoo.warehouse(store)["id"], order_line=[(0, 0, line)]
    )
    odoo.staff("sale.order", "action_confirm", order)
    assert rows(adapter, "stock", "on_hand", "reserved", sku=sku) == [(30, 24)]
    assert sold(adapter, sku) == []

    odoo.validate(odoo.staff.get("stock.picking", sale_id=order), at(0))
    assert rows(adapter, "stock", "on_hand", "reserved", sku=sku) == [(6, 0)]
    assert sold(adapter, sku) == [(0, 24)]


def test_a_return_is_a_row_of_its_own_and_a_count_is_no_sale(odoo, adapter, store, sku):
    odoo.count(store, sku, 20, at(-1))
    odoo.sell(store, sku, 5, at(0))
    odoo.sell(store, sku, -2, at(0, 15))
    odoo.count(store, sku, -4, at(1))
    assert sold(adapter, sku) == [(0, -2), (0, 5)]
    assert rows(adapter, "stock", "on_hand", sku=sku) == [13]


@pytest.mark.parametrize("posting", ["real", "closing"])
def test_a_till_sale_counts_once_on_its_own_day_whenever_the_stock_is_posted(
    odoo, adapter, store, sku, posting
):
    staff = odoo.staff
    staff.write("res.company", odoo.companies["main"], point_of_sale_update_stock_quantities=posting)
    till = staff.create("pos.config", name=posting, picking_type_id=odoo.warehouse(store)["pos_type_id"])
    session = staff.create("pos.session", config_id=till)
    staff("pos.session", "set_opening_control", session, 0, "")
    method = staff.get("pos.config", "payment_method_ids", id=till)[-1]
    odoo.count(store, sku, 10, at(-1))
    for day, units in ((0, 3), (1, 2), (2, -1)):
        line = {"product_id": int(sku), "qty": units, "price_subtotal": units, "price_subtotal_incl": units}
        order = {
            "session_id": session,
            "uuid": f"{sku}-{day}",
            "date_order": moment(at(day)),
            "state": "paid",
        }
        order |= {"amount_tax": 0, "amount_total": units, "amount_paid": units, "amount_return": 0}
        order |= {"lines": [(0, 0, line | {"price_unit": 1})]}
        order |= {"payment_ids": [(0, 0, {"amount": units, "payment_method_id": method})]}
        staff("pos.order", "sync_from_ui", [order])
        for picking in staff.find("stock.picking", pos_order_id__uuid=order["uuid"]):
            staff.write("stock.picking", picking["id"], date_done=order["date_order"])

    for closed in (False, True):
        if closed:
            staff("pos.session", "action_pos_session_closing_control", session)
            assert staff.get("pos.session", "state", id=session) == "closed"
        in_odoo = staff.get("product.product", "qty_available", id=int(sku))
        assert in_odoo == (6 if closed or posting == "real" else 10)
        assert sold(adapter, sku) == [(0, 3), (1, 2), (2, -1)]
        assert rows(adapter, "stock", "on_hand", sku=sku) == [6]


def test_old_sales_that_are_changed_moved_deleted_or_committed_late_are_seen(odoo, store, sku, monkeypatch):
    monkeypatch.setattr(queries, "BLOCK_ROWS", 2)
    adapter = Odoo(odoo.access)
    odoo.count(store, sku, 100, at(-9))
    first, second, third = (odoo.sell(store, sku, 5, at(day)) for day in range(3))
    assert sold(adapter, sku) == [(0, 5), (1, 5), (2, 5)]

    odoo.staff.write("stock.move.line", odoo.staff.get("stock.move.line", picking_id=first), quantity=7)
    odoo.staff.write("stock.picking", second, date_done=moment(at(-5)))
    assert sold(adapter, sku) == [(-5, 5), (0, 7), (2, 5)]

    with as_owner(odoo) as slow:
        slow.execute("DELETE FROM stock_move_line WHERE picking_id = %s", [third])
        slow.execute("UPDATE stock_move_line SET date = %s WHERE picking_id = %s", [moment(at(-2)), first])
        odoo.sell(store, sku, 1, at(4))
        assert sold(adapter, sku) == [(-5, 5), (0, 7), (2, 5), (4, 1)]
    assert sold(adapter, sku) == [(-5, 5), (-2, 7), (4, 1)]

    kept, afresh = adapter.read().tables, Odoo(odoo.access).read().tables
    for name in kept.keys() - {"stock"}:
        assert_frame_equal(kept[name], afresh[name], check_row_order=False)


def test_only_the_tables_that_changed_are_new_frames(odoo, adapter, store, sku, vendor):
    odoo.count(store, sku, 5)
    before = adapter.read().tables
    odoo.offer(sku, vendor, 2)
    after = adapter.read().tables
    # The stock is also new on the hour.
    assert [name for name in after if after[name] is not before[name] and name != "stock"] == ["suppliers"]


def test_stockout_days_are_rebuilt_from_the_moves(odoo, adapter, store, sku):
    odoo.count(store, sku, 24, at(-1))
    odoo.sell(store, sku, 10, at(0))
    odoo.sell(store, sku, 10, at(1))
    odoo.sell(store, sku, 4, at(2, 14))
    adapter.read()
    odoo.count(store, sku, 50, at(5, 5))
    odoo.sell(store, sku, 10, at(5))
    found = rows(adapter, "sales", "date", "stockout", sku=sku)
    assert {day: share for day, share in found if share} == {DAY + timedelta(2): 0.5} | {
        DAY + timedelta(day): 1 for day in (3, 4)
    }


def test_a_shelf_that_sells_while_the_books_say_it_is_empty_was_not_empty(odoo, adapter, store, sku):
    for day in (0, 3, 6, 9):
        odoo.sell(store, sku, 2, at(day))
    odoo.count(store, sku, 20, at(10))
    assert rows(adapter, "sales", "stockout", sku=sku) == [None] * 4


def test_a_stockout_grows_with_the_sales_of_other_items_and_not_past_them(odoo, adapter, sku):
    store, other = odoo.add_store(), odoo.add_item()
    odoo.count(store, sku, 1, at(-1))
    odoo.sell(store, sku, 1, at(0, 23))
    for day in (2, 4):
        odoo.sell(store, other, 1, at(day))
        assert rows(adapter, "sales", "date", sku=sku, stockout=1) == [
            DAY + timedelta(n + 1) for n in range(day)
        ]
