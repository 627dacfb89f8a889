import json
from concurrent.futures import ThreadPoolExecutor

from shelfcast.storage.drafting import drafts
from shelfcast_client import Rows
from tests.serving import SOUTH_MILK, one, refused, shelfcast


def counts(drafted):
    return drafted.created, drafted.updated, drafted.unchanged, drafted.withdrawn


def set_stock(client, on_hand):
    client.push(Rows("stock", [{"store": "south", "sku": "milk", "on_hand": on_hand}]))


def south_draft(client):
    [order] = client.draft_orders(["south"]).orders
    return order


def echo(client, order, status="draft", **changes):
    """What an ERP that holds `order` would say of it."""
    [line] = order.lines
    row = {"store": line.store, "sku": line.sku, "quantity": line.quantity, "due": line.due}
    client.push(Rows("open_orders", [row | {"order_id": order.order_id, "status": status} | changes]))


def test_the_proposal_becomes_one_order_per_store_and_supplier(client):
    assert counts(client.draft_orders(validate_only=True)) == (3, 0, 0, 0)
    assert client.purchase_orders() == []
    orders = client.draft_orders().orders
    parties = [(order.store, order.supplier) for order in orders]
    assert parties == [("north", "dairy"), ("north", "mill"), ("south", "dairy")]
    assert [line for order in orders for line in order.lines] == client.propose_orders()
    assert client.purchase_orders() == list(orders)


def test_asking_twice_drafts_once(client):
    first, second = client.draft_orders(), client.draft_orders()
    assert counts(second) == (0, 0, 3, 0) and second.orders == first.orders


def test_asking_two_gateways_at_once_drafts_once(gateway, serve):
    clients = [gateway.client, serve(gateway.database).client] * 10
    with ThreadPoolExecutor(len(clients)) as pool:
        answers = list(pool.map(lambda client: client.draft_orders(), clients))
    assert sum(answer.created for answer in answers) == len(gateway.client.purchase_orders()) == 3


def test_an_untouched_draft_follows_the_need_and_other_stores_are_left_alone(client):
    client.draft_orders()
    before = south_draft(client)
    set_stock(client, 75)
    after = south_draft(client)
    assert after.order_id == before.order_id and after.lines[0].quantity < before.lines[0].quantity
    set_stock(client, 900)
    assert counts(client.draft_orders(["south"])) == (0, 0, 0, 1)
    assert [order.store for order in client.purchase_orders()] == ["north", "north"]
    assert [order.order_id for order in client.purchase_orders(status="WITHDRAWN")] == [before.order_id]


def test_our_draft_seen_in_the_erp_is_neither_ordered_on_top_of_nor_withdrawn(client):
    order = south_draft(client)
    echo(client, order)
    assert south_draft(client) == order


def test_an_erp_that_still_shows_an_earlier_version_has_not_touched_the_draft(client):
    earlier = south_draft(client)
    set_stock(client, 75)
    later = south_draft(client)
    echo(client, earlier)
    assert south_draft(client) == later


def test_a_draft_that_the_buyer_edited_is_theirs_and_only_the_rest_is_drafted(client):
    order = south_draft(client)
    echo(client, order, quantity=order.lines[0].quantity - 30)
    rest = south_draft(client)
    assert rest.order_id != order.order_id and rest.lines[0].quantity == 30
    assert [taken.order_id for taken in client.purchase_orders(status="TAKEN")] == [order.order_id]


def test_a_draft_that_the_buyer_moved_to_another_supplier_is_theirs(client):
    order = south_draft(client)
    echo(client, order, supplier=order.supplier)
    assert south_draft(client) == order
    echo(client, order, supplier="farm")
    assert not client.draft_orders(["south"]).orders
    assert [taken.order_id for taken in client.purchase_orders(status="TAKEN")] == [order.order_id]


def test_only_a_confirmed_order_lowers_the_risk_and_its_id_is_never_used_again(client):
    order, risk = south_draft(client), one(client, SOUTH_MILK).stockout_risk[7]
    echo(client, order)
    assert one(client, SOUTH_MILK).stockout_risk[7] == risk
    echo(client, order, "confirmed")
    assert one(client, SOUTH_MILK).stockout_risk[7] < risk - 0.5
    client.push(Rows("open_orders", [], stores=["south"]))
    assert south_draft(client).order_id != order.order_id


def test_drafts_that_outgrow_a_page_all_arrive(client, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_PAGE_LINES", 1)
    assert len({order.order_id for order in client.draft_orders().orders}) == 3


def test_a_transfer_is_proposed_and_drafted_beside_the_purchases(client):
    set_stock(client, 900)
    client.push(Rows("lanes", [{"from_store": "south", "to_store": "north", "days": 1, "unit_cost": 0.01}]))
    [moved] = client.propose_transfers(["north"])
    assert (moved.from_store, moved.sku) == ("south", "milk") and not client.propose_transfers(["south"])
    [transfer] = [order for order in client.draft_orders().orders if order.kind == order.TRANSFER]
    assert (transfer.store, transfer.supplier, transfer.lines[0].quantity) == (
        "north",
        "south",
        moved.quantity,
    )
    echo(client, transfer, from_store="south")
    assert counts(client.draft_orders()) == (0, 0, 2, 0)


def test_a_drafts_versions_say_what_each_was_planned_from(client):
    order = south_draft(client)
    set_stock(client, 75)
    drafted = client.draft_orders(["south"])
    versions = client.draft_versions("south", order.order_id)
    assert [json.loads(each.lines_json)[0]["inputs"]["stock"]["on_hand"] for each in versions] == [45, 75]
    assert {each.model_version for each in versions} == {drafted.model_version}
    assert drafted.HasField("data_age_seconds")


def test_drafting_is_switched_on_and_stopped_at_run_time(gateway, client):
    client.set_drafting(["south"], mode="ON")
    gateway.service.auto_drafting.tick()
    north, south = client.drafting()
    assert (north.mode, south.mode) == (north.SHADOW, south.ON) and north.report.startswith("Would have")
    assert [order.store for order in client.purchase_orders()] == ["south"]
    assert shelfcast("drafting", "stop", "--server", gateway.address).returncode == 0
    with refused("FAILED_PRECONDITION", "stopped"):
        client.draft_orders()
