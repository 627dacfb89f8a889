import pytest

from tests.planning.known import alone
from tests.shops import day


@pytest.mark.parametrize(
    ("terms", "supplier"),
    [
        ([{"supplier": "Z"}, {"supplier": "A", "unit_cost": 1}], "Z"),
        ([{"supplier": "A", "priority": 2}, {"supplier": "B", "priority": 1}], "B"),
        ([{"supplier": "A"}, {"supplier": "B", "priority": 5}], "B"),
        ([{"supplier": "A", "priority": 1}, {"supplier": "B", "priority": 9, "store": "S1"}], "B"),
        ([{"supplier": "B", "store": "S2"}, {"supplier": "A"}], "A"),
        ([{"supplier": "S1"}, {"supplier": "A"}], "A"),
    ],
)
def test_the_preferred_supplier_gets_the_order(terms, supplier):
    assert alone(terms=terms).rows("orders")["supplier"].to_list() == [supplier]


def test_a_stores_own_terms_replace_the_general_ones():
    own = {"store": "S1", "lead_time_days": 2, "unit_cost": 12}
    order = alone(terms=[{}, {"from_quantity": 20, "unit_cost": 9}, own]).order
    assert (order["due"], order["unit_cost"]) == (day(2), 12)


@pytest.mark.parametrize(("reopens", "bought"), [(30, [("B", 70)]), (5, [("B", 30)]), (1, [])])
def test_the_second_supplier_stands_in_until_the_first_delivers_again(shop, reopens, bought):
    item = shop.item(on_hand=0, terms=[{"supplier": "A"}, {"supplier": "B", "lead_time_days": 6}])
    shop.add("supplier_closures", supplier="A", start=day(-2), end=day(reopens - 1))
    orders = shop.outcome(item).rows("orders")
    assert orders.select("supplier", "quantity").rows() == bought
    assert all("while A is closed" in reason for reason in orders["reason"])


def test_the_second_supplier_gets_nothing_between_the_firsts_order_days():
    assert alone(terms=[{"supplier": "A", "order_weekdays": "Fri"}, {"supplier": "B"}]).ordered == 0


@pytest.mark.parametrize(
    ("breaks", "holding_cost", "expected"),
    [
        ({50: 9, 5000: 8}, None, (70, 9)),
        ({70: 9}, None, (70, 9)),
        ({80: 9, 100: 8}, None, (100, 8)),
        ({100: 9.999}, None, (70, 10)),
        ({400: 9}, None, (70, 10)),
        ({400: 1}, None, (400, 1)),
        ({400: 9}, 0.01, (400, 9)),
        ({400: 9}, 0.2, (70, 10)),
        ({5000: 5}, 0.001, (70, 10)),
    ],
)
def test_an_order_is_raised_to_a_price_break_where_that_is_cheaper_in_all(breaks, holding_cost, expected):
    terms = [{"from_quantity": start, "unit_cost": cost} for start, cost in breaks.items()]
    order = alone(terms=[*terms, {}], holding_cost=holding_cost).order
    assert (order["quantity"], order["unit_cost"]) == expected


def test_rounding_to_packs_earns_the_break_that_it_passes():
    order = alone(terms=[{"pack_size": 60}, {"pack_size": 60, "from_quantity": 100, "unit_cost": 9}]).order
    assert (order["quantity"], order["unit_cost"]) == (120, 9)


def test_a_discount_buys_nothing_that_is_not_needed_or_would_spoil():
    terms = [{}, {"from_quantity": 100, "unit_cost": 5}]
    assert alone(on_hand=200, terms=terms).ordered == 0
    assert alone(on_hand=0, shelf_life_days=8, terms=terms).ordered == 70


def test_the_smallest_priced_quantity_is_a_minimum():
    order = alone(terms=[{"from_quantity": 90}]).order
    assert (order["quantity"], order["unit_cost"]) == (90, 10)


def test_an_item_without_a_cost_is_ordered_without_a_price():
    order = alone(terms=[{"unit_cost": None}]).order
    assert (order["quantity"], order["unit_cost"]) == (70, None)
