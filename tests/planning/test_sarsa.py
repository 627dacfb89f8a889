import numpy as np
import pytest

from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar, Period
from shelfcast.planning.ordering import propose_orders
from shelfcast.planning.plan import lookahead
from shelfcast.planning.transfers.policies import transfer_policy
from tests.planning.chains import RATES, coast
from tests.planning.known import counted_demand
from tests.shops import AS_OF, CALENDAR, day


def moves(shop, agent, calendar=CALENDAR):
    tables = shop.tables()
    rates = np.array([[RATES[store]] for store in tables.stock["store"]], float) * calendar.period.days
    demand, none = (
        counted_demand(np.repeat(rates, lookahead(tables, calendar, 28), axis=1)),
        np.zeros(len(rates), int),
    )
    transfers = propose_orders(
        tables, Forecast(calendar, demand, none == 0, none, none == 1), agent
    ).transfers
    return {
        (start, end): units
        for start, end, units in transfers.select("from_store", "to_store", "quantity").rows()
    }


def trained(shop):
    return transfer_policy("sarsa", shop.tables(), CALENDAR)


@pytest.fixture(scope="module")
def agent():
    return trained(coast({}))


def test_a_pile_where_demand_is_low_goes_to_an_empty_shelf_where_it_is_high(agent):
    moved = moves(coast({"quiet": 300, "busy": 0}), agent)
    assert 0.6 * 6 * 20 < moved.pop(("quiet", "busy")) <= 2 * 6 * 20
    assert set(moved) <= {("quiet", "busier")}


def test_two_empty_shelves_share_no_more_than_the_sender_can_spare(agent):
    moved = moves(coast({"quiet": 50, "busy": 0, "busier": 0}), agent)
    assert 30 <= sum(moved.values()) <= 45


@pytest.mark.parametrize(
    "stock",
    [
        {"quiet": 300, "busy": 900, "busier": 900},
        {"quiet": 4, "busy": 0},
        {"busy": 900, "quiet": 0},
        {"middling": 900, "busy": 0, "quiet": 0},
    ],
    ids=["nobody is short", "nothing to spare", "high to low", "medium to high"],
)
def test_nothing_else_moves(agent, stock):
    assert moves(coast(stock), agent) == {}


def test_a_delivery_on_its_way_counts_as_stock(agent):
    shop = coast({"quiet": 300, "busy": 20, "busier": 900})
    assert moves(shop, agent)
    assert not moves(shop.add("open_orders", store="busy", sku="cream", quantity=400.0, due=day(1)), agent)


def test_no_more_is_sent_than_sells_before_it_spoils(agent):
    assert 0 < moves(coast({"quiet": 300, "busy": 0}, shelf_life_days=3), agent)["quiet", "busy"] <= 2 * 20


def test_it_works_by_the_week_on_an_item_with_no_supplier_and_no_costs():
    weeks = Calendar(AS_OF, Period.WEEK)
    shop = coast({"quiet": 900, "busy": 0, "busier": 5000}, terms=[], holding_cost=None, shortage_cost=None)
    assert moves(shop, transfer_policy("sarsa", shop.tables(), weeks), weeks)["quiet", "busy"] > 7 * 20


def test_it_learns_that_a_lane_dearer_than_a_lost_sale_does_not_pay():
    shop = coast({"quiet": 300, "busy": 0}, lane_cost=5)
    assert moves(shop, trained(shop)) == {}


def test_training_is_repeatable_and_blind_to_later_sales(agent):
    assert np.array_equal(trained(coast({}, later_sales=1000)).values, agent.values)


def test_with_no_lane_from_low_to_high_nothing_is_learned_or_moved():
    shop = coast({"quiet": 300, "busy": 0})
    shop.rows["lanes"] = [lane for lane in shop.rows["lanes"] if lane["from_store"] != "quiet"]
    assert moves(shop, trained(shop)) == {}
