from datetime import datetime, time

import pytest
from scipy import stats

from shelfcast.periods import Period
from tests.planning.known import KnownShop, alone
from tests.planning.optimum import Chain
from tests.shops import day

COSTS = {"holding_cost": 0.03, "shortage_cost": 1}


@pytest.mark.parametrize("rule", [{}, COSTS])
@pytest.mark.parametrize(("on_hand", "ordered"), [(0, 70), (40, 70), (65, 45), (110, 0), (500, 0)])
def test_an_order_covers_its_cycle_and_not_the_sales_lost_before_it(on_hand, ordered, rule):
    assert alone(on_hand=on_hand, **rule).ordered == ordered


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95, 0.99])
def test_the_service_level_is_the_chance_of_no_stock_out_in_the_cycle(level):
    ordered = alone(poisson=True, on_hand=70, service_level=level).ordered
    assert ordered == pytest.approx(stats.poisson(110).ppf(level) - 70, abs=1)


def test_the_service_level_overrides_the_costs():
    assert alone(poisson=True, service_level=0.99, **COSTS).ordered > alone(poisson=True, **COSTS).ordered + 8


@pytest.mark.parametrize(
    "costs", [{"holding_cost": 0.5}, {"shortage_cost": 1}, {"holding_cost": 0, "shortage_cost": 0}]
)
def test_without_both_costs_the_service_level_is_95_percent(costs):
    assert alone(poisson=True, **costs).ordered == alone(poisson=True, service_level=0.95).ordered


def test_a_cost_of_zero_is_taken_at_its_word():
    assert alone(poisson=True, holding_cost=0.03, shortage_cost=0).ordered == 0
    assert 88 <= alone(poisson=True, holding_cost=0, shortage_cost=1).ordered <= 110


@pytest.mark.parametrize(
    "chain",
    [
        Chain(Period.DAY, rate=0.1),
        Chain(Period.DAY, rate=2, dispersion=4),
        Chain(Period.DAY, rate=10, shortage_cost=4),
        Chain(Period.DAY, rate=1, dispersion=2, pack=48),
        Chain(Period.WEEK, rate=1),
        Chain(Period.WEEK, rate=5),
        Chain(Period.WEEK, rate=5, dispersion=2, pack=12),
    ],
    ids=repr,
)
def test_ordering_by_cost_comes_within_one_percent_of_the_optimum(chain):
    assert 0.999 < chain.planned_cost() / chain.least_cost() < 1.01


def test_less_is_bought_when_leftovers_will_not_sell():
    ending = alone([10] * 11 + [0], poisson=True, **COSTS).ordered
    assert 55 <= ending <= alone(poisson=True, **COSTS).ordered - 5


def test_a_unit_that_costs_more_to_hold_than_it_saves_is_not_stocked():
    assert alone(0.01, poisson=True, on_hand=0, **COSTS).ordered == 0
    assert alone(0.06, poisson=True, on_hand=0, **COSTS).ordered == 1


@pytest.mark.parametrize(
    ("terms", "ordered", "packs"),
    [
        ({"pack_size": 24}, 72, 3),
        ({"pack_size": 35}, 70, 2),
        ({"moq": 100}, 100, 100),
        ({"moq": 50}, 70, 70),
        ({"moq": 130, "pack_size": 24}, 144, 6),
    ],
)
def test_orders_come_in_the_suppliers_lots(terms, ordered, packs):
    order = alone(terms=[terms]).order
    assert (order["quantity"], order["packs"]) == (ordered, packs)


@pytest.mark.parametrize("rule", [{}, COSTS])
def test_a_minimum_alone_orders_nothing(rule):
    assert alone(on_hand=200, terms=[{"moq": 130}], **rule).ordered == 0


def test_by_cost_a_pack_is_not_opened_for_one_unit():
    assert alone(on_hand=109, terms=[{"pack_size": 100}], **COSTS).ordered == 0
    assert alone(on_hand=40, terms=[{"pack_size": 100}], **COSTS).ordered == 100


def test_weights_are_bought_exactly_and_pieces_whole():
    assert alone(51.736, on_hand=0, fractional=True).ordered == 362.152
    assert alone(0.03, on_hand=0.12, fractional=True).ordered == 0.21
    assert alone(0.03, on_hand=0, fractional=True, terms=[{"pack_size": 0.1}]).ordered == 0.3
    assert alone(1.587, on_hand=0).ordered == 12


@pytest.mark.parametrize("rule", [{}, COSTS, {"holding_cost": 5, "shortage_cost": 0.1}])
def test_orders_keep_the_shelf_minimum(rule):
    assert alone(min_stock=25, **rule).ordered == 95
    assert alone(min_stock=25, on_hand=0, **rule).ordered == 95
    assert alone(0, min_stock=3, on_hand=1, **rule).ordered == 2


def test_a_live_count_spares_the_demand_that_is_past():
    assert alone(on_hand=60, counted_at=datetime.combine(day(0), time(14))).ordered == 45


@pytest.mark.parametrize("rule", [{}, COSTS])
def test_an_uncertain_lead_time_needs_a_larger_buffer(rule):
    steady, varying, erratic = (
        alone(poisson=True, on_hand=60, terms=[{"lead_time_sd_days": sd}], **rule).ordered for sd in (0, 2, 4)
    )
    assert steady + 5 < varying < erratic - 5 < 160


def test_an_item_that_has_stopped_selling_is_not_bought():
    assert alone(0.03, poisson=True, on_hand=0).ordered == 1
    assert alone(0.03, poisson=True, on_hand=0, silence=57).ordered == 0
    assert alone(on_hand=0, silence=200).ordered == 70  # the forecast expects it back


@pytest.mark.parametrize(("life", "ordered"), [(1, 10), (3, 30), (7, 70), (60, 70)])
def test_no_more_is_bought_than_sells_before_it_spoils(life, ordered):
    item = alone(on_hand=0, shelf_life_days=life)
    assert item.ordered == ordered
    assert ("shelf_life" in item.alerts) == (ordered < 70)


@pytest.mark.parametrize(
    ("life", "terms", "ordered"),
    [
        (3, {"pack_size": 24}, 24),
        (3, {"pack_size": 50}, 50),
        (3, {"pack_size": 70}, 0),
        (90, {"moq": 2000}, 0),
    ],
)
def test_a_lot_that_would_mostly_spoil_is_not_bought(life, terms, ordered):
    item = alone(on_hand=0, shelf_life_days=life, terms=[terms])
    assert item.ordered == ordered and "shelf_life" in item.alerts


def test_a_large_pack_is_bought_if_it_keeps():
    item = alone(on_hand=0, shelf_life_days=365, terms=[{"pack_size": 1000}])
    assert item.ordered == 1000 and not item.alerts


def test_stock_that_will_have_spoiled_is_not_counted_on():
    assert alone(on_hand=200, shelf_life_days=8).ordered == 30


def test_by_cost_waste_lowers_the_order():
    cheap, dear = (
        alone(poisson=True, on_hand=0, shelf_life_days=7, terms=[{"unit_cost": cost}], **COSTS).ordered
        for cost in (0.01, 5)
    )
    assert 68 <= cheap <= 71 and 55 <= dear <= 63


@pytest.mark.parametrize("rule", [{}, COSTS])
@pytest.mark.parametrize(("lead", "review", "ordered"), [(14, 7, 70), (4, 7, 70), (3, 2, 20), (10, 14, 140)])
def test_weekly_data_take_any_number_of_days(lead, review, ordered, rule):
    shop = KnownShop(Period.WEEK)
    item = shop.item(70, on_hand=0, terms=[{"lead_time_days": lead, "review_days": review}], **rule)
    order = shop.outcome(item).order
    assert (order["quantity"], order["due"]) == (ordered, day(lead))
