from itertools import permutations, product

import numpy as np
import polars as pl
import pytest

from shelfcast.periods import Period
from shelfcast.planning.ordering import propose_orders
from tests.planning.chains import COSTS, lane, moves, orders, stores, supplied
from tests.planning.known import KnownShop
from tests.shops import day

WEST_TO_EAST = ("west", "east")


def neighbours(shop, east=10, west=900, *, days=1, unit_cost=0.05, **item):
    """Both sell 10 a day. An order takes 4 days, and lasts until day 11."""
    ends = [own if isinstance(own, dict) else {"on_hand": own} for own in (east, west)]
    series = stores(shop, east=item | ends[0], west=item | ends[1])
    for start, end in permutations(["east", "west"]):
        lane(shop, start, end, days, unit_cost)
    return series


@pytest.mark.parametrize("item", [COSTS, {}, {"terms": [{"unit_cost": None}]}])
def test_surplus_is_moved_in_place_of_a_purchase_with_or_without_costs(shop, item):
    neighbours(shop, **item)
    plan = shop.plan()
    assert (moves(plan), orders(plan)) == ({WEST_TO_EAST: 100}, {})
    assert plan.transfers["due", "reason"].row(0) == (
        day(1),
        "east has 10 in stock, for a demand of about 40 before an order could arrive on 2025-10-10, "
        "and 110 by 2025-10-16; west can spare 100, at 0.05 a unit to move.",
    )


@pytest.mark.parametrize(("unit_cost", "moved"), [(0.1, 100), (3, 30), (9, 0)])
def test_a_dear_lane_carries_only_what_saves_sales_and_a_dearer_one_nothing(shop, unit_cost, moved):
    neighbours(shop, unit_cost=unit_cost, **COSTS)
    plan = shop.plan()
    assert (plan.transfers["quantity"].sum(), orders(plan)) == (moved, {"east": 70} if moved < 100 else {})


def test_stock_that_the_sender_must_buy_again_moves_only_to_save_sales(shop):
    neighbours(shop, west=100, unit_cost=0, **COSTS)
    plan = shop.plan()
    assert (moves(plan), orders(plan)) == ({WEST_TO_EAST: 30}, {"east": 70, "west": 40})


def test_an_orders_reason_tells_the_same_plans_transfers_from_open_orders(shop):
    east, _ = neighbours(shop, west=100, unit_cost=0, **COSTS)
    shop.add("open_orders", **east, quantity=5, due=day(6))
    reasons = dict(shop.plan().orders["store", "reason"].rows())
    assert "with 10 in stock and 30 to be transferred from west and 5 on order for" in reasons["east"]
    assert "with 70 in stock (once 30 go to other stores today), about" in reasons["west"]


@pytest.mark.parametrize(("east", "west"), [(10, 40), (38, 42), (900, 300)])
def test_a_store_keeps_what_it_is_about_as_likely_to_sell_even_if_the_lane_is_free(shop, east, west):
    neighbours(shop, east, west, unit_cost=0, poisson=east != 10, **COSTS)
    assert shop.plan().transfers["quantity"].sum() <= 1


@pytest.mark.parametrize(("days", "moved", "ordered"), [(0, 100, 0), (3, 80, 0), (6, 50, 20), (11, 0, 70)])
def test_a_slow_lane_brings_only_what_is_still_needed_when_it_arrives(shop, days, moved, ordered):
    neighbours(shop, days=days, **COSTS)
    plan = shop.plan()
    assert (plan.transfers["quantity"].sum(), plan.orders["quantity"].sum()) == (moved, ordered)


def test_the_quick_lane_bridges_the_gap_and_the_cheap_one_brings_the_rest(shop):
    stores(shop, east={"on_hand": 10, **COSTS}, near=900, far=900)
    lane(shop, "near", "east", days=1, unit_cost=0.5)
    lane(shop, "far", "east", days=3, unit_cost=0.05)
    assert moves(shop.plan()) == {("near", "east"): 20, ("far", "east"): 80}


@pytest.mark.parametrize(
    ("west", "moved"), [({"reserved": 850}, 10), ({"min_stock": 845}, 15), ({"silence": 6}, 0)]
)
def test_reserved_stock_the_shelf_minimum_and_doubtful_stock_stay(shop, west, moved):
    neighbours(shop, west={"on_hand": 900, **west}, **COSTS)
    assert shop.plan().transfers["quantity"].sum() == moved


def test_a_delivery_on_its_way_frees_the_senders_stock_but_is_not_sent_itself(shop):
    _, west = neighbours(shop, west=25, **COSTS)
    shop.add("open_orders", **west, quantity=500, due=day(1))
    assert moves(shop.plan()) == {WEST_TO_EAST: 15}


@pytest.mark.parametrize(("life", "days", "moved"), [(3, 1, 20), (3, 3, 0), (30, 1, 100)])
def test_only_what_will_sell_before_it_spoils_is_moved(shop, life, days, moved):
    neighbours(shop, days=days, shelf_life_days=life, **COSTS)
    assert shop.plan().transfers["quantity"].sum() == moved


def test_a_drafted_transfer_of_fresh_goods_is_not_made_twice(shop):
    east, _ = neighbours(shop, shelf_life_days=5, **COSTS)
    assert moves(shop.plan()) == {WEST_TO_EAST: 40}
    shop.add("open_orders", **east, quantity=40, due=day(1), from_store="west", status="draft")
    assert moves(shop.plan()) == {}


def test_stock_that_would_spoil_is_worth_a_dear_lane(shop):
    neighbours(shop, east=40, west=200, unit_cost=6, shelf_life_days=8, **COSTS)
    assert moves(shop.plan()) == {WEST_TO_EAST: 40}


@pytest.mark.parametrize(
    ("store", "first", "moved"),
    [("east", 0, 0), ("east", 1, 0), ("west", 0, 0), (None, 0, 0), ("west", 1, 100)],
)
def test_a_blocked_item_is_neither_sent_nor_received(shop, store, first, moved):
    neighbours(shop, **COSTS)
    shop.add("overrides", store=store, sku="tea", start=day(first), end=day(first), blocked=True)
    assert shop.plan().transfers["quantity"].sum() == moved


@pytest.mark.parametrize(("store", "closed", "due"), [("west", 0, []), ("east", 1, [day(2)])])
def test_a_closed_store_neither_sends_nor_takes_a_delivery(shop, store, closed, due):
    neighbours(shop, **COSTS)
    shop.add("store_days", store=store, date=day(closed), closed=True)
    assert shop.plan().transfers["due"].to_list() == due


def test_a_series_on_hold_gets_nothing(shop):
    neighbours(shop, east={"on_hand": 0, "hold": "Archived."})
    assert moves(shop.plan()) == {}


def test_goods_by_weight_move_in_fractions_and_pieces_whole(shop):
    neighbours(shop, east=0.05, west=9.5, rate=0.03, fractional=True, **COSTS)
    assert moves(shop.plan()) == {WEST_TO_EAST: 0.28}
    pieces = KnownShop()
    neighbours(pieces, east=0, west={"on_hand": 7.5, "rate": 0}, **COSTS)
    assert moves(pieces.plan()) == {WEST_TO_EAST: 7}


def test_between_order_days_only_the_gap_is_filled(shop):
    neighbours(shop, terms=[{"order_weekdays": "Wed"}], **COSTS)
    assert moves(shop.plan()) == {WEST_TO_EAST: 50}


def test_a_delisted_item_goes_to_where_it_still_sells(shop):
    neighbours(shop, east=0, west={"on_hand": 60, "rate": 0}, active=False)
    assert moves(shop.plan()) == {WEST_TO_EAST: 60}


def test_weekly_periods_give_the_same_transfer():
    shop = KnownShop(Period.WEEK)
    neighbours(shop, rate=70, **COSTS)
    assert moves(shop.plan(4)) == {WEST_TO_EAST: 100}


def test_nothing_is_sent_back_while_a_transfer_is_on_its_way(shop):
    _, west = neighbours(shop, **COSTS)
    shop.add("open_orders", **west, quantity=5, due=day(1), from_store="east")
    assert moves(shop.plan()) == {}


def test_a_warehouse_uses_a_lane_to_its_own_store_only_to_save_sales(shop):
    stores(shop, east={"on_hand": 10, **COSTS})
    supplied(shop, "depot", 5000, "east", lead=4)
    lane(shop, "depot", "east")
    lane(shop, "east", "depot", unit_cost=0)
    plan = shop.plan()
    assert (moves(plan), orders(plan)) == ({("depot", "east"): 30}, {"east": 70})


def test_a_neighbour_helps_out_for_the_whole_cycle_when_the_warehouse_is_empty(shop):
    neighbours(shop, east=40, west=130, unit_cost=1, **COSTS)
    supplied(shop, "depot", 0, "east", "west", lead=4)
    assert moves(shop.plan()) == {WEST_TO_EAST: 20}


def random_chain(rng, names="abcde"):
    shop = KnownShop()
    for sku in "uvwxyz":
        item = {
            "sku": sku,
            "poisson": True,
            "fractional": sku == "u",
            "shelf_life_days": 9 if sku == "v" else None,
        }
        item |= COSTS if sku < "y" else {}
        for store in names:
            rate = rng.lognormal(1, 1)
            held = {"reserved": rng.integers(3), "min_stock": rng.integers(3)}
            shop.item(rate, store=store, on_hand=np.ceil(rate * rng.lognormal(1.8, 1.2)), **item, **held)
    for start, end in permutations(names, 2):
        lane(shop, start, end, int(rng.integers(3)), rng.uniform(0.1, 0.19))
    return shop


@pytest.mark.parametrize("seed", range(4))
def test_units_are_conserved_and_a_plan_that_is_carried_out_is_not_undone(seed):
    shop = random_chain(np.random.default_rng(seed))
    first, stock = shop.plan(), shop.tables().stock
    sent = (
        first.transfers.group_by("sku", store="from_store")
        .agg(pl.sum("quantity"))
        .join(stock, on=["store", "sku"])
    )
    assert sent["quantity"].sum() == pytest.approx(first.transfers["quantity"].sum()) and sent.height > 5
    assert sent.filter(
        pl.col("quantity") > pl.col("on_hand") - pl.col("reserved") - pl.col("min_stock")
    ).is_empty()

    for start, end, sku, units, due, _ in first.transfers.rows():
        shop.add("open_orders", store=end, sku=sku, quantity=units, due=due, from_store=start, status="draft")
    drafted = shop.plan()
    assert drafted.transfers["quantity"].sum() <= 0.1 * sent["quantity"].sum()

    # Once it has all arrived, no record of it is left to stop a move back.
    rows = {(row["store"], row["sku"]): row for row in shop.rows["stock"]}
    for move in shop.rows.pop("open_orders"):
        rows[move["from_store"], move["sku"]]["on_hand"] -= move["quantity"]
        rows[move["store"], move["sku"]]["on_hand"] += move["quantity"]
    back = shop.plan().transfers.select("sku", from_store="to_store", to_store="from_store")
    assert back.join(first.transfers, on=back.columns).is_empty()


def played_cost(on_hand, rates, lanes, sent):
    """Of 4 days, day by day, before any order can arrive. A lost sale costs 1."""
    stock, cost = np.array(on_hand, float), 0.0
    for (start, _, _, fare), units in zip(lanes, sent, strict=True):
        stock[start] -= units
        cost += fare * units
    if stock.min() < 0:
        return np.inf
    for today in range(4):
        for (_, end, days, _), units in zip(lanes, sent, strict=True):
            stock[end] += units * (days == today)
        cost += np.maximum(rates - stock, 0).sum()
        stock = np.maximum(stock - rates, 0)
    return cost


def test_known_demand_is_served_as_cheaply_as_by_the_best_of_all_possible_transfers():
    rng, shop, problems = np.random.default_rng(0), KnownShop(), {}
    lanes = [(0, 2, 1, 0.3), (1, 2, 2, 0.15), (0, 3, 2, 0.2), (1, 3, 0, 0.6)]
    for start, end, days, fare in lanes:
        lane(shop, str(start), str(end), days, fare)
    for sku in map(str, range(12)):
        on_hand, rates = problems[sku] = (
            rng.integers(0, [8, 8, 3, 3]),
            rng.integers([0, 0, 1, 1], [2, 2, 3, 3]),
        )
        for store in range(4):
            shop.item(
                rates[store],
                store=str(store),
                sku=sku,
                on_hand=on_hand[store],
                holding_cost=0,
                shortage_cost=1,
            )
    planned = {row[:3]: row[3] for row in shop.plan().transfers.rows()}
    for sku, (on_hand, rates) in problems.items():
        sent = [planned.get((str(start), str(end), sku), 0) for start, end, _, _ in lanes]
        possible = product(*(range(on_hand[start] + 1) for start, *_ in lanes))
        best = min(played_cost(on_hand, rates, lanes, each) for each in possible)
        assert played_cost(on_hand, rates, lanes, sent) == pytest.approx(best)
    assert len(planned) > 12


def test_a_policy_cannot_send_what_is_not_there(shop):
    neighbours(shop)
    with pytest.raises(ValueError, match="more than a store can spare"):
        propose_orders(shop.tables(), shop.forecast(), lambda network: np.full(network.routes.height, 11.0))
    assert propose_orders(shop.tables(), shop.forecast(), None).transfers.is_empty()
