"""What goes into a backtest's `report.html`."""

from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from shelfcast.report.page import packed, write_page
from shelfcast.tables.series import SERIES_KEY

if TYPE_CHECKING:
    from shelfcast.backtest.comparison import Backtest


def write_backtest_page(result: Backtest, rule: str, path: Path) -> None:
    """Every method's figures, and series by series those of the best one beside those of the `rule`."""
    best, scope = result.summary["method"][0], result.scope

    def outcome(method: str) -> pl.DataFrame:
        return result.series.filter(method=method).select(*SERIES_KEY, "demand", "lost", "stock_held")

    series = (
        outcome(best)
        .join(outcome(rule).drop("demand"), on=SERIES_KEY, suffix="_by_rule")
        .join(scope.tables.items.select("sku", "name"), on="sku", how="left")
        .sort(-pl.col("demand"), *SERIES_KEY)
        .with_columns(pl.col(pl.Float64).round(3))
    )
    facts = {
        "asOf": scope.calendar.as_of,
        "weeks": scope.weeks,
        "rule": rule,
        "notes": result.notes,
        **{
            name: getattr(result, name).fill_nan(None).to_dicts()
            for name in ("summary", "stockouts", "calibration")
        },
    }
    write_page(path, "backtest.html", ["backtest.js"], facts, packed({"series": series}), {})
