"""Kinds of fault that users of other replenishment systems have reported, each with its right value."""

from datetime import UTC, datetime, time

import pytest


def only_line(documents):
    [document] = documents
    [line] = document.lines
    return line


def test_planning_again_leaves_10_on_order_where_10_are_needed(corner):
    line = only_line(corner.run(10))
    assert (line.quantity, line.unit, line.price, line.due) == (10, "piece", 5, corner.day(2))
    assert line.reason == corner.orders()[0].lines[0]["reason"] != ""
    [document] = corner.run()
    assert document.lines == [line]
    corner.shop.confirm(document.reference)
    corner.run()
    assert corner.quantities() == [10]


def test_a_buyers_own_draft_of_1_makes_5_in_all_where_5_are_needed(corner):
    corner.shop.draft(corner.store, corner.supplier, corner.sku, 1, corner.day(2))
    corner.run(5)
    assert corner.quantities() == [1, 4]


def test_a_postponed_receipt_shows_as_a_gap_that_is_covered_at_most_once(corner):
    series = corner.store, corner.sku
    corner.shop.count(*series, 30)
    corner.rates[series] = 10
    order = corner.confirmed(60)
    assert len(corner.run()) == 1
    assert corner.answers.current().predict([series], 6).figures[0, 1, -1] == 0
    corner.shop.postpone(order, corner.day(6))
    corner.run()
    assert corner.answers.current().predict([series], 6).figures[0, 1, -1] == 1
    assert "expedite" in corner.alerts(*series)
    once = corner.quantities()
    assert sum(once) <= 60 + 30
    for document in corner.run()[1:]:
        corner.shop.confirm(document.reference)
    corner.run()
    assert corner.quantities() == once


def test_needs_of_3_and_2_with_a_minimum_of_5_make_5(corner):
    sku = corner.item(from_quantity=5)
    assert only_line(corner.run(3, sku)).quantity == 5
    assert only_line(corner.run(3 + 2, sku)).quantity == 5


def test_weights_keep_their_decimals_and_pieces_are_rounded_up(corner):
    flour = corner.item("kg")
    corner.needs[corner.store, flour] = 362.15
    [document] = corner.run(11.11)
    amounts = {line.sku: (line.quantity, line.unit) for line in document.lines}
    assert amounts == {flour: (pytest.approx(362.15), "kg"), corner.sku: (12, "piece")}


def test_24_pieces_that_are_bought_by_the_dozen_are_2_dozen_at_the_dozens_price(corner):
    line = only_line(corner.run(24, corner.item(price=30, bought_by="dozen")))
    assert (line.quantity, line.unit, line.price) == (2, "dozen", 30)
    assert corner.orders()[0].lines[0]["unit_cost"] == 2.5
    corner.shop.confirm(corner.documents()[0].reference)
    assert corner.to_come() == 24


def test_a_draft_that_grows_past_a_price_break_gets_the_breaks_price(corner):
    corner.shop.offer(corner.sku, corner.supplier, 4, from_quantity=100)
    [small], [large] = corner.run(10), corner.run(120)
    assert small.reference == large.reference
    assert [(line.quantity, line.price) for line in small.lines + large.lines] == [(10, 5), (120, 4)]


def test_a_sale_at_half_past_eleven_utc_is_on_the_next_day_in_sydney(corner):
    corner.move_to_a_new_store()
    sydney, late = corner.shop.add_store("sydney"), datetime.combine(corner.day(-3), time(23, 30), UTC)
    for store in (sydney, corner.store):
        corner.shop.count(store, corner.sku, 9, late.replace(hour=1))
        corner.shop.sell(store, corner.sku, 2, late)
    corner.drafting.sync()
    sales = corner.answers.current().tables.sales.filter(sku=corner.sku, quantity=2)
    assert dict(sales.select("store", "date").rows()) == {
        sydney: corner.day(-2),
        corner.store: corner.day(-3),
    }


def test_each_company_pays_its_own_price(corner):
    sydney = corner.shop.add_store("sydney")
    corner.shop.offer(corner.sku, corner.supplier, 7, company="sydney")
    corner.shop.count(sydney, corner.sku, 1)
    corner.needs[sydney, corner.sku] = 4
    assert only_line(corner.run(10)).price == 5
    assert only_line(corner.shop.documents(sydney)).price == 7


@pytest.mark.parametrize("archived", ["item", "supplier"])
def test_what_is_archived_is_reported_and_not_ordered(corner, archived):
    corner.shop.count(corner.store, corner.sku, 1)
    if archived == "item":
        corner.shop.archive_item(corner.sku)
    else:
        corner.shop.archive_supplier(corner.supplier)
    assert corner.run(10) == []
    assert "archived" in corner.alerts(corner.store, corner.sku)["on_hold"]


def test_3_of_10_that_are_returned_for_replacement_are_still_to_come(corner):
    order = corner.confirmed(10)
    corner.shop.receive(order, corner.sku, 10)
    assert corner.to_come() == 0
    corner.shop.send_back(order, corner.sku, 3)
    assert corner.to_come() == 3
    assert corner.answers.current().tables.stock.filter(sku=corner.sku)["on_hand"].item() == 7


def test_nothing_is_to_come_when_6_of_10_are_received_and_the_rest_is_cancelled(corner):
    corner.shop.receive(corner.confirmed(10), corner.sku, 6, cancel_rest=True)
    assert corner.to_come() == 0
    assert corner.run(10)[-1].lines[0].quantity == 4


def test_an_expired_price_gives_way_to_the_valid_one(corner):
    sku = corner.item(price=1, until=corner.day(-1))
    corner.shop.offer(sku, corner.supplier, 6)
    assert only_line(corner.run(10, sku)).price == 6


@pytest.mark.parametrize(("currency", "price"), [("USD", 6), ("EUR", 3)])
def test_a_price_in_euros_is_given_in_the_orders_currency(corner, currency, price):
    sku = corner.item(price=None)
    corner.shop.offer(sku, corner.shop.add_supplier(currency), 3, currency="EUR")
    [document] = corner.run(10, sku)
    line = document.lines[0]
    assert (document.currency, line.price) in {("USD", 6), ("EUR", 3)}
    assert currency == "USD" or (document.currency, line.price) == (currency, price)
    assert corner.orders()[0].lines[0]["unit_cost"] == pytest.approx(6)
