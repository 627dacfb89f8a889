import dataclasses
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Period
from shelfcast.planning.outputs import OUTPUTS, QUANTILE_COLUMNS
from shelfcast.planning.plan import lookahead, make_plan
from tests.planning.known import KnownShop, alone, exact_demand
from tests.shops import day


def mixed_shop(period):
    """Every kind of term at random."""
    shop, rng = KnownShop(period), np.random.default_rng(5)

    def one_of(*options):
        return options[rng.integers(len(options))]

    for _ in range(300):
        rate, supplier = rng.lognormal(0.5, 1.5), int(rng.integers(30))
        terms = {
            "supplier": f"V{supplier}",
            "lead_time_days": one_of(0, 1, 4, 10, 40),
            "lead_time_sd_days": one_of(0, 0, 2),
            "review_days": one_of(1, 7, 14),
            "pack_size": one_of(None, None, 6, 24),
            "moq": one_of(0, 0, 10),
            "min_order_value": supplier % 3 * 4000,
        }
        item = shop.item(
            rate * period.days,
            poisson=True,
            on_hand=round(rate * rng.uniform(-1, 20)),
            min_stock=one_of(0, 0, 0, 4),
            shelf_life_days=one_of(None, None, 3, 20),
            terms=one_of([terms], [terms, terms | {"from_quantity": 50, "unit_cost": 9}]),
            **one_of({}, {"service_level": 0.8}, {"holding_cost": 0.03, "shortage_cost": 2}),
        )
        due, status = day(int(rng.integers(-12, 45))), one_of("draft", "confirmed")
        shop.add("open_orders", **item, quantity=one_of(0, round(rate * 7)), due=due, status=status)
    return shop


@pytest.fixture(params=Period)
def mixed(request):
    return mixed_shop(request.param)


def test_every_figure_is_possible(mixed):
    plan = mixed.plan(horizon=12)
    assert {name: getattr(plan, name).schema for name in OUTPUTS} == OUTPUTS
    assert plan.forecast.select("store", "sku", "date").n_unique() == plan.forecast.height == 300 * 12
    quantiles = plan.forecast.select(*QUANTILE_COLUMNS).to_numpy().reshape(300, 12, 5)
    risk = plan.forecast["stockout_risk"].to_numpy().reshape(300, 12)
    assert min(np.diff(quantiles, axis=1).min(), np.diff(quantiles, axis=2).min(), np.diff(risk).min()) >= 0
    assert min(quantiles.min(), risk.min(), plan.forecast["residual_stock"].min()) >= 0 and risk.max() <= 1
    assert plan.orders["reason"].null_count() == plan.alerts["message"].null_count() == 0


def test_every_order_meets_its_suppliers_terms(mixed):
    terms = mixed.tables().suppliers.filter(from_quantity=0).drop("store", "supplier", "unit_cost")
    orders = mixed.plan().orders.join(terms, on="sku")
    assert orders.height > 80
    quantity = pl.col("quantity")
    rules = orders.select(
        packs=(quantity == pl.col("packs") * pl.col("pack_size").fill_null(1)) & (pl.col("packs") % 1 == 0),
        moq=quantity >= pl.col("moq").clip(1),
        price=(pl.col("unit_cost") == 10) | (quantity >= 50),
        value=(quantity * pl.col("unit_cost")).sum().over("supplier") >= pl.col("min_order_value"),
    )
    assert orders.filter(~rules.select(pl.all_horizontal(pl.all())).to_series()).is_empty()


def test_planning_again_after_ordering_adds_nothing(mixed):
    for order in mixed.plan().orders.select("store", "sku", "quantity", "due").iter_rows(named=True):
        mixed.add("open_orders", **order, status="draft")
    assert mixed.plan().orders["reason"].to_list() == []


def test_orders_and_alerts_do_not_depend_on_the_horizon(mixed):
    short, long = mixed.plan(horizon=1), mixed.plan(horizon=100)
    assert short.orders.equals(long.orders) and short.alerts.equals(long.alerts)


def test_a_reason_gives_the_figures_in_one_sentence(shop):
    item = shop.item(on_hand=45, min_stock=5, terms=[{"pack_size": 24}])
    shop.add("open_orders", **item, quantity=30, due=day(2))
    assert shop.outcome(item).order["reason"] == (
        "Demand from 2025-10-10 to 2025-10-16 is about 70; with 45 in stock and 30 on order for that time, "
        "about 35 will be left before the delivery, so 40 more gives the 95% service level, "
        "keeping 5 on the shelf; rounded to 48 for packs of 24."
    )


def test_a_reason_names_overdue_units_apart(shop):
    item = shop.item()
    shop.add("open_orders", **item, quantity=20, due=day(-2))
    assert (
        "with 40 in stock, about 0 will be left before the delivery "
        "(20 overdue is assumed to come with this order), so 50 more"
    ) in shop.outcome(item).order["reason"]


@pytest.mark.parametrize(
    ("change", "quoted"), [({}, True), ({"shelf_life_days": 4}, False), ({"terms": [{"moq": 75}]}, False)]
)
def test_a_reason_quotes_a_chance_only_for_the_quantity_ordered(change, quoted):
    reason = alone(holding_cost=0.01, shortage_cost=5, **change).order["reason"]
    assert "costs least" in reason and ("chance" in reason) == quoted


def test_slow_goods_by_weight_keep_their_digits():
    item = alone(0.0312, on_hand=0.1, fractional=True)
    assert (item["demand"][0], item["cumulative_q50"][1], item["residual_stock"][0]) == (
        0.0312,
        0.0624,
        0.0688,
    )


def plan_for(tables, calendar, periods):
    none = np.zeros(tables.stock.height, int)
    return make_plan(
        tables, Forecast(calendar, exact_demand(np.ones((len(none), periods))), none == 0, none, none > 0), 7
    )


def test_a_shop_with_no_series_gets_empty_tables(shop):
    shop.item()
    tables = dataclasses.replace(shop.tables(), stock=shop.tables().stock.clear())
    plan = plan_for(tables, shop.calendar, lookahead(tables, shop.calendar, 7))
    assert all(getattr(plan, name).equals(schema.to_frame()) for name, schema in OUTPUTS.items())


def test_a_forecast_that_is_too_short_for_the_orders_is_refused(shop):
    shop.item(terms=[{"lead_time_days": 90}])
    with pytest.raises(ValueError, match="118 periods ahead"):
        plan_for(shop.tables(), shop.calendar, 28)


def test_planning_needs_neither_torch_nor_grpc():
    code = "import sys, shelfcast.planning.plan; sys.exit(bool({'torch', 'grpc'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
