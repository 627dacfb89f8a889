"""Both reports, as a buyer uses them in Chromium."""

import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect

from shelfcast.backtest.comparison import compare
from shelfcast.backtest.scope import choose_scope
from shelfcast.periods import Calendar, Period
from shelfcast.report import plan_page
from shelfcast.simulation import simulate_chain
from tests.report.pages import planned
from tests.shops import AS_OF, CALENDAR, Shop, day

pytestmark = pytest.mark.slow

MARKUP = '</script><img src=x onerror="alert(1)">'
SALES = [4, 16, 7, 13] * 14


@pytest.fixture
def visit(browser):
    """Opens a page, which may raise no error, show no dialog and ask for no other file."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 900}, offline=True), []
    opened = []
    page.set_default_timeout(120_000)
    expect.set_options(timeout=120_000)
    for event in ("pageerror", "dialog", "console"):
        page.on(event, lambda fault: faults.append(fault))
    page.on(
        "request", lambda request: request.url.startswith((opened[-1], "blob:")) or faults.append(request)
    )

    def open_page(path):
        opened.append(path.as_uri())
        page.goto(opened[-1])
        page.wait_for_selector(".tile")
        return page

    yield open_page
    page.close()
    assert not faults


def grocer():
    shop = Shop().add("lanes", from_store="west", to_store="east", days=1, unit_cost=0.05)
    dairy = {"supplier": "A & B", "unit_cost": 2.5}
    milk = shop.item(SALES, store="east", sku="milk", name="<script>", on_hand=30, price=40, terms=[dairy])
    shop.add("open_orders", **milk, quantity=24.0, due=day(2), supplier="A & B", order_id="PO-7")
    shop.item(store="east", sku="cream", name="Crème", on_hand=60, price=9, category="dairy", terms=[dairy])
    shop.item(store="west", sku=MARKUP, on_hand=0, price=1, terms=[{"supplier": MARKUP, "unit_cost": None}])
    shop.item(store="east", sku="tea", on_hand=10, price=2, category="dry")
    shop.item(store="west", sku="tea", on_hand=900)
    return shop.tables()


def first_cells(page, within="#list"):
    return page.locator(f"{within} tbody tr:not(.group) td:first-child b").all_text_contents()


def drawn(page, chart):
    page.wait_for_selector("[aria-busy=false]")
    return {trace.get("name"): trace for trace in page.evaluate(f"$('{chart}').data")}


def test_a_buyer_reads_searches_sorts_and_filters_and_names_stay_text(visit, tmp_path):
    made = planned(grocer())
    page = visit(made.write(tmp_path))
    assert first_cells(page) == ["<script>", "Crème", "tea", MARKUP]
    expect(page.locator("#item-name")).to_have_text("<script>")
    expect(page.locator("#list")).to_contain_text("Bring 100 from west, due tomorrow")

    page.get_by_role("button", name="In stock").click()
    assert first_cells(page) == ["Crème", "<script>", "tea", MARKUP]
    page.fill("#search", "EAST creme")
    assert first_cells(page) == ["Crème"]
    page.click("#clear")
    expect(page.locator("#today-tile b")).to_have_text("4")
    page.check("#exceptions")
    assert first_cells(page) == [MARKUP]
    page.uncheck("#exceptions")
    page.select_option("#store", label="west")
    assert first_cells(page) == [MARKUP]
    page.click("#transfers-tile")
    assert page.locator("#list tbody tr").all_text_contents() == ["From west1 line", "teaeast100Tue 7 Oct"]

    page.select_option("#store", label="All stores")
    page.click("#orders-tile")
    total = 2.5 * made.plan.orders.filter(supplier="A & B")["quantity"].sum()
    assert page.locator("tr.group").all_text_contents() == [
        f"A & B2 lines{total:,.2f}",
        f"{MARKUP}1 lineno costs given",
    ]
    page.locator("tr.opens").last.click()
    expect(page.locator("#item-why")).to_contain_text(f"To order today from {MARKUP}: 70")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("period", list(Period))
def test_an_items_charts_show_its_sales_and_the_plans_figures(visit, tmp_path, period):
    made = planned(grocer(), Calendar(AS_OF, period))
    page = visit(made.write(tmp_path))
    sales, stock = drawn(page, "sales-chart"), drawn(page, "stock-chart")
    forecast, order = made.plan.forecast.filter(sku="milk"), made.plan.orders.filter(sku="milk")
    assert sales["Sold"]["y"] == np.reshape(SALES, (-1, period.days)).sum(axis=1).tolist()
    assert sales["Forecast, with its 90% band"]["y"] == pytest.approx(forecast["demand"], rel=0.005)
    evenings = dict(reversed(list(zip(stock["Without"]["x"], stock["Without"]["y"], strict=True))))
    for t in range(4):
        assert evenings[f"{day((t + 1) * period.days)}T00:00:00"] == forecast["residual_stock"][t]
    assert (stock["Confirmed"]["x"], stock["Confirmed"]["text"]) == ([f"{day(2)}T00:00:00"], ["+24"])
    assert stock["Proposed"]["text"] == [f"+{order['quantity'].item():.0f}"]
    expect(page.locator("#item-why")).to_contain_text(order["reason"].item()[-30:])
    expect(page.locator("#item-why")).to_contain_text("On order from A & B: 24, due Wed 8 Oct (PO-7)")


def test_with_no_prices_the_page_says_that_it_counts_units_and_a_stale_store_comes_first(visit, tmp_path):
    shop = Shop()
    shop.item(on_hand=20, terms=[])
    shop.item([1] * 20 + [0] * 9, on_hand=20, store="silent", terms=[])
    page = visit(planned(shop.tables(), horizon=7).write(tmp_path))
    expect(page.locator(".banner:visible")).to_contain_text("silent: ")
    expect(page.locator("#note")).to_contain_text("no prices or costs")
    for offset, ending in ((0, "7 days"), (2, "2 days ago.")):
        page.clock.set_fixed_time(f"{day(offset)}T12:00")
        page.reload()
        expect(page.locator("#scope")).to_have_text(re.compile(f"{ending}$"))
    expect(page.locator("#list tbody")).to_contain_text("Find a supplier50 units")
    page.click("#orders-tile")
    expect(page.locator("#list")).to_have_text("Nothing to order today.")


def test_a_single_day_of_an_item_that_never_sold_still_draws(visit, tmp_path):
    shop = Shop()
    shop.item([5], on_hand=900)
    shop.item([], sku="new", on_hand=0)
    page = visit(planned(shop.tables(), horizon=1).write(tmp_path))
    expect(page.locator("#list")).to_have_text("Nothing needs action today.")
    page.click("#items-tile")
    page.get_by_text("new", exact=True).click()
    assert drawn(page, "sales-chart")["Sold"]["y"] == [0]


def test_the_keyboard_is_enough(visit, tmp_path):
    page = visit(planned(grocer()).write(tmp_path))
    for key in ("/", "e", "a", "s", "t", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#item-name")).to_have_text("Crème")
    page.keyboard.press("Escape")
    expect(page.locator("#item")).to_be_hidden()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#item-name")).to_have_text("tea")


def test_a_long_plan_shows_a_page_prints_every_order_and_charts_those_most_at_risk(
    visit, tmp_path, monkeypatch
):
    monkeypatch.setattr(plan_page, "MOST_CHARTED", 2_050)
    shop = Shop()
    shop.item([1] * 7, on_hand=0)
    tables, numbers = shop.tables(), pl.int_range(2_100, eager=True).to_frame("n")
    many = {
        name: getattr(tables, name).join(numbers, how="cross").with_columns(sku=pl.format("n{}.", "n"))
        for name in ("sales", "stock", "suppliers")
    }
    many["sales"] = many["sales"].with_columns(quantity=pl.col("n") + 1.0)
    tables = replace(tables, **{name: rows.drop("n").sort("sku") for name, rows in many.items()})
    page = visit(planned(tables).write(tmp_path))
    assert first_cells(page) == [f"n{number}." for number in range(2_099, 2_049, -1)]

    for sku, sold in (("n999.", 1_000), ("n1234.", 1_235)):  # in the last block, and in the first
        page.fill("#search", sku)
        page.keyboard.press("Enter")
        assert drawn(page, "sales-chart")["Sold"]["y"] == [sold] * 7
    page.fill("#search", "n7.")
    page.keyboard.press("Enter")
    expect(page.locator("#item-why")).to_contain_text("kept for the first 2,050 items")
    expect(page.locator("#item-charts")).to_be_hidden()

    page.fill("#search", "")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert sorted(first_cells(page, "#paper section:nth-of-type(2)")) == sorted(tables.stock["sku"])
    page.fill("#search", "n12")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#paper .banner")).to_have_text("Only: “n12”")
    expect(page.locator("#paper")).to_be_visible()
    expect(page.locator("main")).to_be_hidden()


def test_the_backtest_draws_calibration_and_stock_against_fill_rate_beside_min_max(visit, tmp_path):
    tables = simulate_chain(AS_OF, stores=1, items=6, days=70).tables
    tables = replace(tables, items=tables.items.with_columns(name=pl.lit(MARKUP)))
    result = compare(choose_scope(tables, CALENDAR, 2), {})
    result.write(tmp_path)
    page = visit(tmp_path / "report.html")
    trade, calibration = drawn(page, "trade-chart"), drawn(page, "calibration-chart")
    figures = result.summary["method", "stock_held", "fill_rate"].rows()
    assert [(name, *point["x"], *point["y"]) for name, point in trade.items()] == figures
    assert calibration["moving average"]["y"] == result.calibration["happened"].to_list()
    expect(page.locator("#verdict")).to_contain_text(f"against {figures[-1][2]:.1%} for min/max")
    page.fill("#search", tables.stock["sku"][0])
    assert set(first_cells(page, "#series")) == {MARKUP} and page.locator("img").count() == 0
