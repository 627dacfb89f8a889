from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial

import pytest

from shelfcast.errors import InputError
from shelfcast_erp.odoo.api import Api
from tests.erp.odoo.looks import as_owner, draft
from tests.serving import eventually

_WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted"


@pytest.fixture(params=["purchase", "transfer"])
def first(request, odoo, store, depot, vendor, sku):
    odoo.offer(sku, vendor, 2)
    return draft(store, vendor if request.param == "purchase" else depot, {sku: 10})


def second(first, quantity=20):
    return replace(first, version=2, lines=(replace(first.lines[0], quantity=quantity),))


def test_an_edit_that_commits_while_the_update_waits_for_its_lock_is_kept(odoo, adapter, first, sku):
    adapter.write([first])
    table, column = (
        ("purchase_order_line", "product_qty") if first.kind == "purchase" else ("stock_move", "product_qty")
    )
    with ThreadPoolExecutor() as pool, as_owner(odoo) as buyer:
        buyer.execute(f"UPDATE {table} SET {column} = 13 WHERE product_id = %s", [int(sku)])
        update = pool.submit(adapter.write, [second(first)])
        eventually(lambda: update.done() or buyer.execute(_WAITING).fetchone()[0])
    [echo] = update.result()
    assert (echo.state, echo.version, echo.lines[0].quantity) == ("edited", 1, 13)


def test_any_field_that_a_buyer_fills_in_makes_the_draft_theirs(odoo, adapter, first):
    [echo] = adapter.write([first])
    odoo.staff.write(*odoo.record(echo.reference), note="Deliver at the back.")
    [echo] = adapter.write([second(first)])
    assert (echo.state, echo.lines[0].quantity) == ("edited", 10)


def test_reading_or_discussing_a_draft_leaves_it_shelfcasts(odoo, adapter, first):
    [echo] = adapter.write([first])
    model, record = odoo.record(echo.reference)
    odoo.staff(model, "read", record, [])
    odoo.staff(model, "message_post", record, body="Looks right.")
    [echo] = adapter.write([second(first)])
    assert (echo.state, echo.lines[0].quantity) == ("untouched", 20)


def test_a_buyers_copy_of_a_draft_has_no_key(odoo, adapter, first):
    [echo] = adapter.write([first])
    model, record = odoo.record(echo.reference)
    [copy] = odoo.staff(model, "copy", record)
    assert odoo.staff.get(model, "shelfcast_key", id=copy) is False


def test_odoos_scheduler_makes_its_own_order_beside_the_draft(odoo, adapter, store, vendor, sku):
    ruled = odoo.add_item()
    for each in (sku, ruled):
        odoo.offer(each, vendor, 2)
    ours = draft(store, vendor, {sku: 10})
    adapter.write([ours])
    rule = odoo.add_rule(store, ruled, 5, 8)
    odoo.staff("stock.warehouse.orderpoint", "action_replenish", rule)
    orders = [each for each in odoo.documents(store) if each.source == vendor]
    assert [[line.sku for line in each.lines] for each in orders] == [[sku], [ruled]]
    assert [echo.state for echo in adapter.read([ours.order_id]).echoes] == ["untouched"]


def test_part_of_a_pack_is_written_in_stock_units_and_not_rounded(odoo, adapter, store, vendor, sku):
    odoo.offer(sku, vendor, 2)
    odoo.offer(sku, vendor, 18, unit="dozen", from_quantity=1)
    adapter.write([draft(store, vendor, {sku: 13})])
    [line] = odoo.documents(store)[-1].lines
    assert (line.quantity, line.unit, line.price) == (13, "piece", 1.5)


def test_the_vendor_sees_their_own_code_and_not_the_reason(odoo, adapter, store, vendor, sku):
    odoo.offer(sku, vendor, 2, product_code="THEIRS-7")
    adapter.write([draft(store, vendor, {sku: 1})])
    [line] = odoo.staff.find("purchase.order.line", ["name", "tax_ids"], product_id=int(sku))
    assert "THEIRS-7" in line["name"] and "sells" not in line["name"]
    assert line["tax_ids"] and set(line["tax_ids"]) <= set(
        odoo.staff.get("product.product", "supplier_taxes_id", id=int(sku))
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"store": "nowhere"}, "nowhere"),
        ({"source": "vendor 99999999"}, "99999999"),
        ({"source": "vendor x"}, "vendor x"),
        ({"kind": "loan"}, "loan"),  # not an error that Odoo means for users
    ],
)
def test_a_refused_draft_leaves_nothing_behind_and_can_be_sent_again(odoo, adapter, first, change, words):
    [echo] = adapter.write([replace(first, **change)])
    assert (echo.state, words in echo.message) == ("refused", True)
    assert adapter.read([first.order_id]).echoes == []
    assert [echo.state for echo in adapter.write([first])] == ["untouched"]


def test_a_warehouse_whose_time_zone_was_cleared_gets_its_drafts(odoo, adapter, store, vendor, sku):
    odoo.offer(sku, vendor, 2)
    set_zone = partial(odoo.staff.write, "stock.warehouse", odoo.warehouse(store)["id"])
    set_zone(shelfcast_timezone=False)
    [echo] = adapter.write([ours := draft(store, vendor, {sku: 1})])
    set_zone(shelfcast_timezone="UTC")
    assert (echo.state, echo.lines[0].due) == ("untouched", ours.lines[0].due)


def test_the_key_opens_nothing_but_drafting(odoo, adapter, first):
    [echo] = adapter.write([first])
    model, record = odoo.record(echo.reference)
    api = Api(odoo.access.write_url, odoo.access.api_key)
    confirm = "button_confirm" if first.kind == "purchase" else "action_confirm"
    for method, arguments in ((confirm, {}), ("write", {"vals": {"state": "done"}}), ("unlink", {})):
        with pytest.raises(InputError, match="not allowed"):
            api.call(odoo.server.name, model, method, {"ids": [record], **arguments})


def test_a_draft_meant_for_another_database_is_refused(odoo, first):
    api = Api(odoo.access.write_url, odoo.access.api_key)
    with pytest.raises(InputError, match="not the database that shelfcast reads"):
        api.call(
            odoo.server.name, "shelfcast.draft", "write_draft", {"database": "a copy", "draft": asdict(first)}
        )
