import pytest

from shelfcast.errors import InputError
from shelfcast.periods import Period
from shelfcast.tables.as_of import default_as_of
from tests.shops import AS_OF, Shop, day


def test_the_plan_starts_on_the_first_day_after_the_sales_on_which_a_store_is_open():
    shop = Shop()
    shop.item(store="S1")
    shop.item(store="S2")
    assert default_as_of(shop.tables(), Period.DAY) == AS_OF
    for store, offset in [("S1", 0), ("S2", 0), ("S1", 1)]:
        shop.add("store_days", store=store, date=day(offset), closed=True)
    assert default_as_of(shop.tables(), Period.DAY) == day(1)


def test_a_shop_that_never_sells_on_sundays_is_planned_from_monday():
    shop = Shop()
    shop.item([5, 5, 5, 5, 5, 5, 0] * 5)
    assert default_as_of(shop.tables(), Period.DAY) == AS_OF
    shop.add("store_days", store="S1", date=day(-1), closed=False)
    assert default_as_of(shop.tables(), Period.DAY) == day(-1)


@pytest.mark.parametrize("sales", [[5, 5, 5, 5, 5, 5, 0] * 3, [0, 0, 1, 0, 0, 1, 0] * 9])
def test_a_short_or_thin_history_shows_no_day_off(sales):
    shop = Shop()
    shop.item(sales)
    assert default_as_of(shop.tables(), Period.DAY) == day(-1)


@pytest.mark.parametrize("week", [[70, 0, 0, 0, 0, 0, 0], [10] * 7])
def test_a_weekly_plan_starts_where_the_last_week_ends(week):
    shop = Shop()
    shop.item(week * 5)
    assert default_as_of(shop.tables(), Period.WEEK) == AS_OF


def test_a_mistyped_year_does_not_become_the_as_of_date():
    shop = Shop()
    shop.add("sales", **shop.item(), date=day(3650), quantity=1)
    with pytest.raises(InputError, match="store 'S1', sku 'item000' dated 2035-10-04, over a year after"):
        default_as_of(shop.tables(), Period.DAY)


@pytest.mark.parametrize("quantity", [0, -1])
@pytest.mark.parametrize(("week", "period"), [([10] * 7, Period.DAY), ([70, 0, 0, 0, 0, 0, 0], Period.WEEK)])
def test_a_later_row_that_is_no_sale_does_not_move_the_date(week, period, quantity):
    shop = Shop()
    shop.add("sales", **shop.item(week * 5), date=day(20), quantity=quantity)
    assert default_as_of(shop.tables(), period) == AS_OF


def test_a_sale_may_be_dated_tomorrow_but_no_later():
    shop = Shop()
    shop.item()
    shop.add("sales", **shop.item(store="S2", sku="tea"), date=day(2), quantity=1)
    assert default_as_of(shop.tables(), Period.DAY, today=day(1)) == day(3)
    with pytest.raises(InputError, match=r"'S2', sku 'tea' dated 2025-10-08, in the future.*--as-of"):
        default_as_of(shop.tables(), Period.DAY, today=day(0))
