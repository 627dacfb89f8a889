"""The whole backtest: each model and each baseline, over the same weeks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path

import polars as pl

from shelfcast.backtest.accuracy import forecast_weekly, score_forecasts, score_stockouts
from shelfcast.backtest.baselines import min_max_orders, moving_average
from shelfcast.backtest.contender import Contender, Progress
from shelfcast.backtest.outcome import outcome_by_series, outcome_notes, score_outcome
from shelfcast.backtest.page import write_backtest_page
from shelfcast.backtest.record import known_on, past_demand
from shelfcast.backtest.replay import Forecaster, planned_from, replay
from shelfcast.backtest.scope import Scope
from shelfcast.chain_options import TransferChoice
from shelfcast.planning.transfers.policies import transfer_policy
from shelfcast.report.files import write_csv

MOVING_AVERAGE, MIN_MAX = "moving average", "min/max"


@dataclass(frozen=True)
class Backtest:
    """Each frame has a `method` column first, and its methods in the order of `summary`."""

    summary: pl.DataFrame  # the models from best to worst by quantile loss, then the baselines
    stockouts: pl.DataFrame
    calibration: pl.DataFrame
    series: pl.DataFrame
    notes: list[str]  # what was assumed, estimated or left out
    scope: Scope

    def write(self, folder: Path) -> None:
        for name in ("summary", "stockouts", "calibration", "series"):
            write_csv(getattr(self, name).with_columns(pl.col(pl.Float64).round(4)), folder / f"{name}.csv")
        (folder / "notes.txt").write_text("\n".join([*self.notes, ""]), encoding="utf-8")
        write_backtest_page(self, MIN_MAX, folder / "report.html")


def compare(
    scope: Scope,
    models: Mapping[str, Contender],
    progress: Progress | None = None,
    transfers: Sequence[TransferChoice] = (TransferChoice.SOLVER,),
) -> Backtest:
    """All forecasters move stock by the first of `transfers`. Each other one gets a row per model."""
    forecasters: dict[str, Forecaster] = {**models, MOVING_AVERAGE: moving_average}
    past, has_lanes = known_on(scope.tables, scope.calendar.as_of), scope.tables.lanes.height > 0
    moving = {choice: transfer_policy(choice, past, scope.calendar) for choice in transfers}
    policies = {name: planned_from(each, moving[transfers[0]]) for name, each in forecasters.items()}
    for name, choice in product(models, list(moving)[1:] if has_lanes else []):
        policies[f"{name}, transfers: {choice}"] = planned_from(models[name], moving[choice])
    policies[MIN_MAX] = min_max_orders
    done = count(1)

    def step() -> None:
        if progress:
            progress(next(done), len(forecasters) * scope.weeks + len(policies) * scope.days)

    demand, estimated = past_demand(scope.tables, scope.calendar, scope.days)
    summary, stockouts, calibration, series = [], {}, {}, {}
    for name, policy in policies.items():
        scores: dict[str, float | None] = {}
        method = pl.lit(name).alias("method")
        if name in forecasters:
            rows = forecast_weekly(scope, forecasters[name], step)
            scores, table = score_forecasts(rows)
            scores["training_seconds"] = models[name].training_seconds if name in models else None
            scores["prediction_seconds"] = rows.select(pl.col("seconds").median()).item()
            stockouts[name] = pl.DataFrame(score_stockouts(rows, name)).cast({pl.Null: pl.Float64})
            calibration[name] = table.select(method, pl.all())
        played = replay(scope, policy, demand, day_done=step)
        outcome = outcome_by_series(played, demand)
        series[name] = outcome.select(method, pl.all())
        summary.append({"method": name, **scores, **score_outcome(outcome)})

    notes = [
        f"Replayed {scope.tables.stock.height:,} series for {scope.days} days from {scope.calendar.as_of}.",
        *scope.notes,
        _stockout_note(estimated),
        *_transfer_notes(scope, transfers),
        *outcome_notes(outcome, played),
        *(line for each in models.values() for line in each.model.card.choice),
    ]
    figures = pl.DataFrame(summary).cast({pl.Null: pl.Float64})
    ranked = figures.select("method", pl.col("quantile_loss").rank("min").alias("rank"), pl.exclude("method"))
    ranked = ranked.sort(
        pl.when(pl.col("method").is_in(list(models))).then("rank"), nulls_last=True, maintain_order=True
    )

    def in_order(parts: dict[str, pl.DataFrame]) -> pl.DataFrame:
        return pl.concat(parts[name] for name in ranked["method"] if name in parts)

    return Backtest(ranked, in_order(stockouts), in_order(calibration), in_order(series), notes, scope)


def _transfer_notes(scope: Scope, transfers: Sequence[TransferChoice]) -> list[str]:
    if scope.tables.lanes.height:
        return [
            f"Transfers are planned every {scope.calendar.period} with --transfers {transfers[0]}, unless a "
            "row names another policy. Min/max makes none."
        ]
    return ["There are no lanes, so no transfer policy has anything to move."] * (len(transfers) > 1)


def _stockout_note(estimated: float) -> str:
    if not estimated:
        return "No stock-outs are recorded in these weeks, so sales are taken for demand."
    return (
        f"{estimated:.1%} of the demand is estimated, for stock-outs and days after a store's last row. "
        "The forecast scores leave those days out, so a correct forecast looks a little too high."
    )
