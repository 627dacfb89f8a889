from datetime import UTC, datetime, timedelta

import pytest

from tests.erp.odoo.driver import moment
from tests.erp.odoo.looks import DAY, at, draft, rows


def coming(adapter, sku):
    return rows(adapter, "open_orders", "store", "quantity", "status", "from_store", sku=sku)


def ordered(odoo, store, vendor, sku, quantity):
    reference = odoo.draft(store, vendor, sku, quantity, DAY)
    odoo.confirm(reference)
    return reference


@pytest.fixture(scope="module")
def branch(odoo, depot):
    """Its goods come in two steps and leave in two, and the depot can resupply it."""
    steps = {"reception_steps": "two_steps", "delivery_steps": "pick_ship"}
    return odoo.add_store(**steps, resupply_wh_ids=[(4, odoo.warehouse(depot)["id"])])


def route_to(odoo, store):
    return odoo.staff.get("stock.route", supplied_wh_id=odoo.warehouse(store)["id"])


def test_goods_count_once_at_each_step_through_a_warehouse(odoo, adapter, branch, vendor, sku):
    odoo.receive(ordered(odoo, branch, vendor, sku, 10), sku, 6)
    assert rows(adapter, "stock", "on_hand", "reserved", sku=sku) == [(6, 0)]
    assert coming(adapter, sku) == [(branch, 4, "confirmed", None)]

    line = {"product_id": int(sku), "product_uom_qty": 5}
    order = odoo.staff.create(
        "sale.order",
        partner_id=odoo.staff.create("res.partner", name="A customer"),
        warehouse_id=odoo.warehouse(branch)["id"],
        order_line=[(0, 0, line)],
    )
    odoo.staff("sale.order", "action_confirm", order)
    for _step in ("pick", "ship"):
        assert rows(adapter, "stock", "on_hand", "reserved", sku=sku) == [(6, 5)]
        odoo.validate(odoo.staff.find("stock.picking", sale_id=order)[-1]["id"])
    assert rows(adapter, "stock", "on_hand", "reserved", sku=sku) == [(1, 0)]


def test_what_waiting_customers_will_take_is_not_counted_as_coming(odoo, adapter, store, vendor, sku):
    odoo.count(store, sku, 2)
    warehouse = odoo.warehouse(store)
    promised = odoo.transfer(warehouse["out_type_id"], warehouse["lot_stock_id"], odoo.customers, sku, 9)
    odoo.staff("stock.picking", "action_confirm", promised)
    ordered(odoo, store, vendor, sku, 10)
    assert coming(adapter, sku) == [(store, 3, "confirmed", None)]


def test_goods_returned_for_a_refund_are_not_to_come(odoo, adapter, store, vendor, sku):
    reference = ordered(odoo, store, vendor, sku, 10)
    odoo.receive(reference, sku, 10)
    odoo.send_back(reference, sku, 3, "action_create_returns")
    assert coming(adapter, sku) == []
    assert rows(adapter, "stock", "on_hand", sku=sku) == [7]


def test_a_new_date_on_the_orders_line_moves_the_delivery(odoo, adapter, store, vendor, sku):
    ordered(odoo, store, vendor, sku, 10)
    line = odoo.staff.get("purchase.order.line", product_id=int(sku))
    odoo.staff.write("purchase.order.line", line, date_planned=moment(at(9)))
    assert rows(adapter, "open_orders", "due", sku=sku) == [DAY + timedelta(9)]


def test_a_transfer_is_never_stock_in_both_stores(odoo, adapter, store, depot, sku):
    def available():
        return {
            name: has - held
            for name, has, held in rows(adapter, "stock", "store", "on_hand", "reserved", sku=sku)
        }

    odoo.count(depot, sku, 10)
    [echo] = adapter.write([draft(store, depot, {sku: 4})])
    assert (coming(adapter, sku), available()) == ([(store, 4, "draft", depot)], {depot: 10, store: 0})
    odoo.confirm(echo.reference)
    assert (coming(adapter, sku), available()) == ([(store, 4, "confirmed", depot)], {depot: 6, store: 0})
    odoo.validate(odoo.record(echo.reference)[1])
    assert (coming(adapter, sku), available()) == ([], {depot: 6, store: 4})


def test_odoos_own_resupply_is_followed_through_transit(odoo, adapter, branch, depot):
    sku = odoo.add_item(route_ids=[(4, route_to(odoo, branch))])
    odoo.count(depot, sku, 10)
    odoo.staff(
        "stock.warehouse.orderpoint", "action_replenish", odoo.add_rule(branch, sku, 4, 4, trigger="manual")
    )
    assert coming(adapter, sku) == [(branch, 4, "confirmed", depot)]
    assert rows(adapter, "stock", "on_hand", "reserved", sku=sku, store=depot) == [(10, 4)]

    odoo.validate(
        odoo.staff.get("stock.move", "picking_id", product_id=int(sku), location_dest_id__usage="transit")
    )
    assert coming(adapter, sku) == [(branch, 4, "confirmed", depot)]
    assert rows(adapter, "stock", "on_hand", "reserved", sku=sku, store=depot) == [(6, 0)]


def test_a_resupply_warehouse_is_the_supplier_and_buys_for_its_store(odoo, adapter, branch, depot, vendor):
    parent = odoo.staff.create("product.category", name="Central", route_ids=[(4, route_to(odoo, branch))])
    sku = odoo.add_item(categ_id=odoo.staff.create("product.category", name="Tins", parent_id=parent))
    odoo.offer(sku, vendor, 1, days=5)
    odoo.count(branch, sku, 1)
    odoo.add_lane(depot, branch, 3, 0.1)
    found = rows(adapter, "suppliers", "store", "supplier", "lead_time_days", sku=sku)
    assert set(found) == {(branch, depot, 3), (depot, vendor, 5)}
    assert rows(adapter, "lanes", "from_store", "days", "unit_cost", to_store=branch) == [(depot, 3, 0.1)]


def test_warehouses_that_resupply_each_other_buy_from_their_vendor(odoo, adapter, branch, depot, vendor):
    odoo.staff.write(
        "stock.warehouse", odoo.warehouse(depot)["id"], resupply_wh_ids=[(4, odoo.warehouse(branch)["id"])]
    )
    sku = odoo.add_item(route_ids=[(6, 0, [route_to(odoo, branch), route_to(odoo, depot)])])
    odoo.offer(sku, vendor, 1)
    for each in (branch, depot):
        odoo.count(each, sku, 1)
    assert rows(adapter, "suppliers", "supplier", sku=sku) == [vendor, vendor]


def test_lead_times_are_measured_from_receipts(odoo, adapter, store, vendor, sku):
    alike, slower = odoo.add_item(), odoo.add_item()
    for each, days in ((sku, 2), (alike, 2), (slower, 9)):
        odoo.offer(each, vendor, 1, days=days)
        odoo.count(store, each, 1)
    [counted_at] = rows(adapter, "stock", "counted_at", sku=sku)
    confirmed = counted_at - timedelta(100)
    for number, days in enumerate((3, 5, 7, 80)):
        expected = (5, 2) if number == 3 else (2, 0)
        assert rows(adapter, "suppliers", "lead_time_days", "lead_time_sd_days", sku=sku) == [expected]
        reference = ordered(odoo, store, vendor, sku, 1)
        odoo.staff.write(*odoo.record(reference), date_approve=confirmed)
        odoo.receive(reference, sku, 1, at=(confirmed + timedelta(days)).replace(tzinfo=at(0).tzinfo))
    found = rows(adapter, "suppliers", "sku", "lead_time_days", "lead_time_sd_days", supplier=vendor)
    assert set(found) == {(sku, 5, 2), (alike, 5, 2), (slower, 9, 0)}


def test_terms_are_per_stock_unit_after_the_discount(odoo, adapter, store, sku):
    vendor = odoo.add_supplier(shelfcast_order_weekdays="Mon Thu", shelfcast_min_order_value=50)
    second = odoo.add_supplier()
    odoo.offer(sku, second, 0.1, sequence=9)
    odoo.offer(sku, vendor, 24, unit="dozen", from_quantity=2)
    odoo.offer(sku, vendor, 24, unit="dozen", from_quantity=5, discount=25)
    odoo.offer(sku, vendor, 30, unit="dozen", from_quantity=9)
    odoo.count(store, sku, 0)
    terms = ("from_quantity", "unit_cost", "pack_size", "order_weekdays", "min_order_value")
    assert rows(adapter, "suppliers", *terms, sku=sku, supplier=vendor) == [
        (start, cost, 12, "Mon Thu", 50) for start, cost in ((24, 2), (60, 1.5), (108, 1.5))
    ]
    assert rows(adapter, "suppliers", "priority", "supplier", sku=sku)[-1][1] == second


@pytest.mark.parametrize(
    ("offer", "words"),
    [
        ({"price": 0}, "is 0"),
        ({"price": 1, "unit": "kg"}, "unrelated"),
        ({"price": 1, "date_start": "2999-01-01"}, "starts on 2999-01-01"),
        ({"price": 1, "currency": "CHF"}, "no exchange rate"),
    ],
)
def test_a_price_that_cannot_be_right_is_reported_and_never_written(
    odoo, adapter, store, vendor, sku, offer, words, monkeypatch
):
    monkeypatch.setitem(odoo.currencies, "CHF", odoo.staff.ref("base.CHF"))
    odoo.offer(sku, vendor, **offer)
    odoo.count(store, sku, 1)
    assert rows(adapter, "suppliers", "supplier", sku=sku) == []
    assert words in rows(adapter, "stock", "hold", sku=sku)[0]
    [echo] = adapter.write([draft(store, vendor, {sku: 5})])
    assert (echo.state, "no valid price" in echo.message) == ("refused", True)


def test_only_odoos_own_weights_and_measures_come_in_fractions(odoo, adapter):
    sack = odoo.staff.create("uom.uom", name="Sack", relative_uom_id=odoo.units["kg"], relative_factor=25)
    skus = [odoo.add_item("kg"), odoo.add_item("piece"), odoo.add_item("dozen"), odoo.add_item(uom_id=sack)]
    assert [rows(adapter, "items", "fractional", sku=sku) for sku in skus] == [
        [True],
        [False],
        [False],
        [False],
    ]


def test_what_odoo_buys_for_each_sale_or_never_is_reported_and_a_manual_rule_is_no_obstacle(
    odoo, adapter, store
):
    on_order = odoo.staff.ref("stock.route_warehouse0_mto")
    odoo.staff.write("stock.route", on_order, active=True)
    skus = [odoo.add_item(route_ids=[(4, on_order)]), odoo.add_item(purchase_ok=False), odoo.add_item()]
    for sku in skus:
        odoo.count(store, sku, 1)
    odoo.add_rule(store, skus[2], 5, 9, trigger="manual")
    assert [rows(adapter, "stock", "hold", sku=sku) for sku in skus] == [
        ["Odoo replenishes it on order, for each sale."],
        ["Odoo says that it cannot be purchased."],
        [None],
    ]


def promise(odoo, store, sku, quantity, days):
    warehouse = odoo.warehouse(store)
    delivery = odoo.transfer(
        warehouse["out_type_id"], warehouse["lot_stock_id"], odoo.customers, sku, quantity
    )
    odoo.staff("stock.picking", "action_confirm", delivery)
    odoo.staff.write("stock.picking", delivery, scheduled_date=moment(datetime.now(UTC) + timedelta(days)))


@pytest.mark.parametrize("shop", ["odoo"], indirect=True)
def test_what_customers_are_owed_is_bought_once_on_top_of_the_usual_need(odoo, corner):
    corner.rates[corner.store, corner.sku] = 2
    promise(odoo, corner.store, corner.sku, 100, days=3)
    [order] = corner.run()
    odoo.confirm(order.reference)
    corner.run()
    assert corner.quantities() == [114]


def test_a_delivery_is_reserved_only_once_it_is_time_to_buy_for_it(odoo, adapter, store, vendor, sku):
    odoo.count(store, sku, 500)
    odoo.offer(sku, vendor, 1, days=40)
    promise(odoo, store, sku, 30, days=50)
    promise(odoo, store, sku, 1000, days=240)
    assert rows(adapter, "stock", "reserved", "min_stock", sku=sku) == [(30, 0)]
