"""A store's token cannot promise itself another store's stock without bound."""

import polars as pl
import pytest

from shelfcast.errors import AccessError
from shelfcast.service.clock import Clock
from shelfcast.service.intake.intake import Push
from shelfcast.service.intake.scope import Scope
from tests.desk import Desk
from tests.shops import AS_OF, Shop, day

OVER_A_LANE, ON_THE_WAREHOUSE = {"from_store": "south"}, {"supplier": "depot"}


@pytest.fixture
def desk(database):
    """North sold 56 in its last eight weeks. The depot supplies it, and not east."""
    shop = Shop()
    for store in ("north", "south", "east"):
        shop.item(store=store, sku="milk", sales=[1] * 100, on_hand=0)
    shop.item(store="depot", sku="milk", sales=(), on_hand=500)
    shop.add("suppliers", sku="milk", store="north", supplier="depot", lead_time_days=1)
    shop.add("lanes", from_store="south", to_store="north", days=1, unit_cost=0)
    desk = Desk(database, Clock(AS_OF))
    desk.intake.load_folder(shop.tables())
    return desk


def push(desk, sender, *quantities, store="north", token=("north", "east"), status="draft"):
    row = {"store": store, "sku": "milk", "due": day(1), "status": status} | sender
    rows = pl.DataFrame([row | {"quantity": quantity} for quantity in quantities])
    return desk.intake.push({"open_orders": Push(rows, Scope(allowed=token and frozenset(token)))})


@pytest.mark.parametrize("sender", [OVER_A_LANE, ON_THE_WAREHOUSE])
def test_a_store_drafts_no_more_from_another_than_it_sells_in_eight_weeks(desk, sender):
    assert push(desk, sender, 56).rows_added == 1
    with pytest.raises(AccessError, match="'north' may draft at most 56 of 'milk'"):
        push(desk, sender, 30, 27)
    assert push(desk, sender, 900, status="confirmed").rows_added == 1  # it has left the sender's stock
    assert push(desk, sender, 900, token=("north", *sender.values())).rows_added == 1


def test_a_store_may_repeat_what_the_chain_or_shelfcast_has_drafted(desk):
    push(desk, OVER_A_LANE, 900, token=None)
    assert push(desk, OVER_A_LANE, 800).rows_added == 1
    desk.needs["north", "milk"] = 1_200
    desk.drafting.draft(["north"], force=True)
    assert desk.ordered() == {("north", "milk"): 400}
    assert push(desk, ON_THE_WAREHOUSE, 456).rows_added == 1


@pytest.mark.parametrize("sender", [OVER_A_LANE, ON_THE_WAREHOUSE])
def test_a_store_drafts_nothing_from_one_that_does_not_send_it_goods(desk, sender):
    with pytest.raises(AccessError, match="must supply the store or have a lane"):
        push(desk, sender, 1, store="east")
