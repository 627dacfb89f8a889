"""What shops do without shelfcast: a moving average, and a min/max rule built on it."""

import numpy as np
import polars as pl
from scipy.special import ndtri

from shelfcast.arrays import Flags, Floats
from shelfcast.backtest.record import MEMORY_DAYS, open_share, read_record
from shelfcast.forecasting.demand import NORMAL_SCORES, Demand
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar, Period
from shelfcast.planning.costs import LEVEL
from shelfcast.planning.lines import CYCLE_DAYS, in_steps, order_lines
from shelfcast.planning.supply import with_supply
from shelfcast.planning.wording import date_of
from shelfcast.tables.links import supplier_rows
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import sold_whole

AVERAGED_PERIODS = {Period.DAY: 28, Period.WEEK: 13}

_POSITION = pl.col("stock") + pl.col("on_order")


def moving_average(tables: Tables, calendar: Calendar, horizon: int) -> Forecast:
    """The recent rate on every open day, with a gamma distribution of the recent spread around it."""
    rate, variance, whole = _recent_demand(tables, calendar)
    opening = open_share(tables, calendar, 0, horizon)
    periods = opening.cumsum(axis=1)
    total = rate[:, None] * periods
    # The second term is the error of the average itself.
    total_variance = variance[:, None] * periods * (1 + periods / AVERAGED_PERIODS[calendar.period])
    skew = np.divide(total_variance, 9 * total**2, out=np.zeros_like(total), where=total > 0)[..., None]
    quantiles = (
        total[..., None] * np.maximum(1 - skew + NORMAL_SCORES * np.sqrt(skew), 0) ** 3
    )  # Wilson-Hilferty
    demand = Demand(
        rate[:, None] * opening,
        np.sqrt(variance[:, None] * opening),
        np.maximum.accumulate(quantiles, axis=1),
        whole,
    )
    silence = np.zeros(len(rate), np.int64)
    return Forecast(calendar, demand, has_sold=silence == 0, silence=silence, stopped=silence > 0)


def min_max_levels(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """Each series' terms and supply, with its `minimum` and `maximum` stock position.

    The maximum lasts until the next delivery but one, with a safety stock for the item's service level
    or costs, and no longer than the shelf life. The minimum is half a cycle's demand below it.
    A warehouse's rate and variance are the sums of its stores'.
    """
    rate, variance, _ = _recent_demand(tables, calendar)
    lines, _ = with_supply(order_lines(tables, calendar, supplier_rows(tables)), tables, calendar)
    level = lines.select(LEVEL.clip(0.01, 0.999)).to_series().to_numpy()
    daily = rate * open_share(tables, Calendar(calendar.as_of), 0, 28).mean(axis=1) / calendar.period.days
    for depth in range(lines["depth"].to_numpy().max(), 0, -1):
        stores = lines.filter(pl.col("depth") == depth, "active").drop_nulls("source")
        for figure in (daily, variance):
            np.add.at(figure, stores["source"].to_numpy(), figure[stores["series"].to_numpy()])
    lines = lines.with_columns(daily=daily, safety=ndtri(level) * np.sqrt(variance / calendar.period.days))

    cover = pl.col("next_day") - pl.col("order_day")
    enough = pl.col("daily") * cover + pl.col("safety") * cover.sqrt()
    fresh = pl.col("daily") * (pl.col("due_day") - pl.col("order_day") + pl.col("shelf_life_days"))
    lines = lines.with_columns(maximum=pl.min_horizontal(enough, fresh).clip(0) + pl.col("min_stock"))
    half_cycle = pl.col("daily") * pl.min_horizontal(CYCLE_DAYS, "shelf_life_days") / 2
    return lines.with_columns(minimum=pl.max_horizontal(pl.col("maximum") - half_cycle, "min_stock"))


def min_max_orders(tables: Tables, calendar: Calendar) -> pl.DataFrame:
    """Below the minimum, order up to the maximum, in the supplier's packs and minimums.

    An order under the supplier's minimum value takes in all that is below its maximum, or else waits.
    A warehouse orders after its stores, and serves the emptiest of them first.
    """
    lines, orders = min_max_levels(tables, calendar), []
    for depth in lines["depth"].unique().sort(descending=True):
        orders.append(_topped_up(lines.filter("orderable", depth=depth)))
        asked = orders[-1].group_by(series="ships_from").agg(asked=pl.sum("quantity"))
        lines = lines.join(asked, on="series", how="left", maintain_order="left")
        lines = lines.with_columns(stock=(pl.col("stock") - pl.col("asked").fill_null(0)).clip(0)).drop(
            "asked"
        )
    ordered = pl.concat(orders).sort(_POSITION / pl.col("maximum"), maintain_order=True)
    return ordered.select("store", "sku", "quantity", "supplier", due=date_of(pl.col("due_day"), calendar))


def _topped_up(lines: pl.DataFrame) -> pl.DataFrame:
    lots = pl.max_horizontal(in_steps(pl.col("maximum") - _POSITION), "smallest")
    lines = lines.filter(pl.col("maximum") > _POSITION).with_columns(
        quantity=lots, low=pl.col("minimum") > _POSITION
    )

    def enough(chosen: pl.Expr) -> pl.Expr:
        value = pl.col("quantity") * pl.col("unit_cost").fill_null(np.inf)
        return (value.filter(chosen).sum() >= pl.col("min_order_value")).over("store", "supplier")

    low = pl.col("low")
    topped_up = low.any().over("store", "supplier") & enough(pl.col("orderable"))
    return lines.filter(pl.when(enough(low)).then(low).otherwise(topped_up))


def _recent_demand(tables: Tables, calendar: Calendar) -> tuple[Floats, Floats, Flags]:
    """Each series' mean and variance per open period, over the last periods in which it was on sale."""
    record = read_record(tables, calendar, -MEMORY_DAYS // calendar.period.days, 0)
    since = record.on_sale[:, ::-1].cumsum(axis=1)[:, ::-1] - record.on_sale
    recent = since < AVERAGED_PERIODS[calendar.period]
    exposure = (record.on_sale * recent).sum(axis=1)
    rate = (record.sold * recent).sum(axis=1) / np.maximum(exposure, 1 / 7)
    misses = (record.sold - rate[:, None] * record.on_sale) * recent
    return rate, (misses**2).sum(axis=1) / np.maximum(exposure - 1, 1), sold_whole(tables, record.sold)
