import pytest

from tests.shops import day


@pytest.mark.parametrize("status", ["confirmed", "draft"])
@pytest.mark.parametrize(
    ("quantity", "due", "ordered"), [(50, 2, 20), (50, 4, 20), (400, 8, 40), (10, 10, 60), (400, 11, 70)]
)
def test_an_open_order_counts_from_its_due_date(shop, quantity, due, ordered, status):
    item = shop.item()
    shop.add("open_orders", **item, quantity=quantity, due=day(due), status=status)
    assert shop.ordered(item) == [ordered]


@pytest.mark.parametrize(
    ("lead", "late", "ordered"), [(4, 1, 20), (4, 7, 20), (4, 8, 70), (20, 20, 20), (20, 21, 70)]
)
def test_an_overdue_order_is_waited_for_a_lead_time_or_a_week(shop, lead, late, ordered):
    item = shop.item(on_hand=0, terms=[{"lead_time_days": lead}])
    shop.add("open_orders", **item, quantity=50, due=day(-late))
    outcome = shop.outcome(item)
    assert outcome.ordered == ordered and "overdue" in outcome.alerts


@pytest.mark.parametrize(("status", "sender_orders"), [("draft", 50), ("confirmed", 0)])
def test_a_draft_transfer_has_yet_to_leave_the_senders_stock(shop, status, sender_orders):
    sender, receiver = shop.item(on_hand=120, sku="tea", store="west"), shop.item(sku="tea", store="east")
    shop.add("open_orders", **receiver, quantity=60, due=day(1), status=status, from_store="west")
    assert shop.ordered(sender, receiver) == [sender_orders, 10]


def test_a_replaced_item_is_used_up_first_and_not_bought(shop):
    old, new = shop.item(on_hand=60, sku="old"), shop.item(on_hand=10, sku="new", replaces="old")
    shop.add("open_orders", **old, quantity=15, due=day(1))
    assert shop.ordered(old, new) == [0, 25]
    assert "60 of it the item that this replaces" in shop.outcome(new).order["reason"]


def test_stock_passes_down_a_line_of_replacements(shop):
    items = [shop.item(on_hand=20, sku=f"v{k}", replaces=f"v{k - 1}") for k in range(1, 6)]
    assert shop.ordered(*items) == [0, 0, 0, 0, 10]


def test_a_store_without_the_new_item_still_buys_the_old(shop):
    shop.item(sku="new", replaces="old")
    assert shop.ordered(shop.item(sku="old", store="S2")) == [70]


def test_the_stock_of_a_recalled_item_is_not_used_up_first(shop):
    old, new = shop.item(on_hand=500, sku="old"), shop.item(on_hand=0, sku="new", replaces="old")
    shop.add("overrides", **old, start=day(-3), end=day(90), blocked=True)
    assert shop.ordered(old, new) == [0, 70]
