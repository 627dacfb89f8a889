"""What a replay sold, lost, held and cost."""

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.backtest.metrics import share
from shelfcast.backtest.replay import Replay
from shelfcast.tables.series import SERIES_KEY

_COSTS = ("holding_cost", "shortage_cost", "waste_cost", "transfer_cost")


def outcome_by_series(replay: Replay, demand: Floats) -> pl.DataFrame:
    """One row per series that counts. Its costs are empty unless the item gives both of its own.

    A transfer counts for its receiver, and its cost includes holding the goods on their way.
    """
    shelves = replay.shelves
    daily = {"demand": demand, "lost": demand - shelves.sold, "wasted": shelves.wasted, "held": shelves.held}
    totals = {name: np.sum(units * replay.counted, axis=1) for name, units in daily.items()}
    lines = replay.lines.with_columns(**totals, days=replay.counted.sum(axis=1)).filter(pl.col("days") > 0)
    moves = replay.transfers.group_by(SERIES_KEY).agg(
        moved=pl.sum("quantity"),
        fares=pl.col("quantity").dot("unit_cost"),
        in_transit=pl.col("quantity").dot((pl.col("due") - pl.col("placed")).dt.total_days()),
    )
    lines = lines.join(moves, on=SERIES_KEY, how="left", maintain_order="left")
    lines = lines.with_columns(pl.col("moved", "fares", "in_transit").fill_null(0))
    costed = pl.when(pl.col("holding_cost").is_not_null(), pl.col("shortage_cost").is_not_null())
    waste_price = pl.coalesce("unit_cost", "price", pl.when(pl.col("shelf_life_days").is_null()).then(0.0))
    return lines.select(
        "store",
        "sku",
        "demand",
        "lost",
        "wasted",
        "moved",
        stock_held=pl.col("held") / pl.col("days"),
        holding_cost=costed.then(pl.col("held") * pl.col("holding_cost")),
        shortage_cost=costed.then(pl.col("lost") * pl.col("shortage_cost")),
        waste_cost=costed.then(pl.col("wasted") * waste_price),
        transfer_cost=costed.then(pl.col("fares") + pl.col("in_transit") * pl.col("holding_cost")),
    )


def score_outcome(series: pl.DataFrame) -> dict[str, float | None]:
    total = series.drop("store", "sku").sum().row(0, named=True)
    costs = {name: total[name] for name in _COSTS}
    costs["cost"] = sum(costs.values())
    return {
        "fill_rate": share(total["demand"] - total["lost"], total["demand"]),
        **{name: total[name] if series.height else None for name in ("stock_held", "wasted", "moved")},
        **(costs if series["holding_cost"].count() else dict.fromkeys(costs)),
    }


def outcome_notes(series: pl.DataFrame, replay: Replay) -> list[str]:
    notes = []
    if uncounted := replay.lines.height - series.height:
        notes.append(
            f"{uncounted:,} series are left out of fill rate, stock and cost: they are no longer bought, "
            "or no order could arrive within the replay."
        )
    if (uncosted := series["holding_cost"].null_count()) == series.height > 0:
        notes.append(
            "There is no cost to compare: add holding_cost and shortage_cost to items. "
            "Without them every method orders to the service_level, or to 0.95."
        )
    elif uncosted:
        notes.append(
            f"Cost leaves out the {uncosted:,} of {series.height:,} series with no holding_cost or "
            "shortage_cost in items. Every method orders them to their service_level, or to 0.95."
        )
    if unpriced := series["waste_cost"].null_count() - uncosted:
        notes.append(f"Cost leaves out the waste of {unpriced:,} series with no unit_cost or price.")
    return notes
