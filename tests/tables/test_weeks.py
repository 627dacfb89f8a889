import pytest

from shelfcast.errors import InputError
from shelfcast.periods import Period
from shelfcast.tables.weeks import period_for, row_period
from tests.shops import Shop, day

SATURDAYS = [0, 0, 0, 0, 0, 70, 0] * 8


def shop_selling(sales):
    shop = Shop()
    shop.item(sales)
    return shop


@pytest.mark.parametrize(
    ("sales", "period"),
    [
        (SATURDAYS, Period.WEEK),
        ([1, *SATURDAYS], Period.WEEK),
        ([0, 0, -1, -1, 0, 70, 0] * 8, Period.WEEK),
        ([0, 0, 0, 0, 0, 70, 70] * 8, Period.DAY),
        ([10] * 56, Period.DAY),
    ],
)
def test_rows_are_weeks_when_nearly_all_sales_are_a_week_apart(sales, period):
    assert row_period(shop_selling(sales).tables().sales, Period.WEEK) is period


def test_a_shop_that_is_busiest_on_saturdays_still_has_daily_rows():
    shop = shop_selling([1] * 56)
    for _ in range(60):
        shop.item(SATURDAYS)
    assert row_period(shop.tables().sales, Period.WEEK) is Period.DAY


def test_rows_that_may_be_weeks_or_market_days_need_a_stated_period():
    tables = shop_selling(SATURDAYS).tables()
    with pytest.raises(InputError, match=r"Saturdays.*--period week.*--period day"):
        period_for(tables, None)
    assert [period_for(tables, period) for period in Period] == list(Period)


def test_closed_days_or_rows_of_zero_show_that_the_rows_are_days():
    closed, zeros = shop_selling(SATURDAYS), shop_selling(SATURDAYS)
    for offset in (offset for offset in range(-56, 0) if offset % 7 != 5):
        closed.add("store_days", store="S1", date=day(offset), closed=True)
        zeros.add("sales", store="S1", sku="item000", date=day(offset), quantity=0.0)
    assert period_for(closed.tables(), None) is period_for(zeros.tables(), None) is Period.DAY


def test_a_first_day_of_history_is_a_day():
    assert period_for(shop_selling([10]).tables(), None) is Period.DAY
