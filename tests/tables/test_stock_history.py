import polars as pl

from shelfcast.tables.stock_history import with_stockouts
from tests.shops import Shop, day


def added(shop, series, shares):
    """The stock-outs that the sales gain from these empty days, by their offset."""
    tables = shop.tables()
    empty = pl.DataFrame(
        [series | {"date": day(offset), "stockout": share} for offset, share in shares.items()]
    )
    return (
        with_stockouts(tables, empty)
        .sales[tables.sales.height :]
        .select("date", "quantity", "stockout")
        .rows()
    )


def test_an_empty_shelf_in_the_stock_becomes_a_stockout_in_the_sales():
    shop = Shop()
    series = shop.item([5, 2, 0, 5])
    assert added(shop, series, {-3: 0.5, -2: 1.0}) == [(day(-3), 0, 0.5), (day(-2), 0, 1)]


def test_a_store_that_records_stockouts_is_believed():
    shop = Shop()
    series = shop.item([5, 0, 0, 5])
    shop.add("sales", **series, date=day(-3), quantity=0, stockout=1)
    assert added(shop, series, {-2: 1.0}) == []


def test_a_shelf_that_sold_was_not_empty_all_day():
    shop = Shop()
    assert added(shop, shop.item([5, 5]), {-1: 1.0}) == []


def test_days_after_the_stores_last_row_stay_unknown():
    shop = Shop()
    assert added(shop, shop.item([5, 5, 0, 0]), {-1: 1.0}) == []
