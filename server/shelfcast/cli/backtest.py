"""The `backtest` command."""

from datetime import date, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.chain_options import TRANSFERS_HELP, TransferChoice
from shelfcast.cli.options import Folder, Out, PeriodName, Steps

if TYPE_CHECKING:
    import polars as pl
    from rich.table import Table

    from shelfcast.backtest.comparison import Backtest
    from shelfcast.backtest.scope import Scope

_FORECASTS = {
    "rank": ("Rank", "d"),
    "quantile_loss": ("Quantile loss", ".3f"),
    "wape": ("WAPE", ".1%"),
    "bias": ("Bias", "+.1%"),
    "training_seconds": ("Train, s", ".1f"),
    "prediction_seconds": ("Predict, s", ".2f"),
}
_STOCKOUTS = {
    "accuracy": ("Accuracy", ".1%"),
    "ppv": ("PPV", ".1%"),
    "npv": ("NPV", ".1%"),
    "recall": ("Recall", ".1%"),
    "auc": ("AUC", ".3f"),
}
_STOCK = {
    "fill_rate": ("Fill rate", ".1%"),
    "stock_held": ("Units held", ",.0f"),
    "wasted": ("Units wasted", ",.0f"),
    "moved": ("Units moved", ",.0f"),
    "cost": ("Cost", ",.0f"),
}


def backtest(
    folder: Folder,
    out: Out,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A model to try; repeat it to rank several.  [default: tcn]"),
    ] = None,
    weeks: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Weeks to replay.  [default: 12, or a third of the history]"),
    ] = None,
    as_of: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="The day after the replay.")
    ] = None,
    period: PeriodName = None,
    steps: Steps = None,
    transfers: Annotated[
        list[TransferChoice] | None,
        typer.Option(help=f"{TRANSFERS_HELP} Repeat it to compare several.  [default: solver]"),
    ] = None,
) -> None:
    """Replay the past: accuracy, calibration, fill rate and cost, beside a min/max rule."""
    from shelfcast.backtest.scope import choose_scope
    from shelfcast.cli.folders import as_of_date, read_and_warn
    from shelfcast.periods import Calendar, Period
    from shelfcast.report.files import all_or_nothing
    from shelfcast.tables.as_of import default_as_of
    from shelfcast.tables.weeks import period_for

    tables = read_and_warn(folder)
    by = period_for(tables, Period(period) if period else None)
    end = as_of_date(as_of.date()) if as_of else default_as_of(tables, by, date.today())
    scope = choose_scope(tables, Calendar(end, by), weeks)
    with all_or_nothing(out) as draft:
        result = _run(
            scope, list(dict.fromkeys(model or ["tcn"])), steps, transfers or [TransferChoice.SOLVER]
        )
        result.write(draft)
    _show(result)
    print(f"\nWrote these figures to {out}. Open {out / 'report.html'}")


def _run(scope: Scope, names: list[str], steps: int | None, transfers: list[TransferChoice]) -> Backtest:
    from shelfcast.backtest.comparison import compare
    from shelfcast.backtest.contender import trained_before
    from shelfcast.cli.terminal import progress, training_bar
    from shelfcast.forecasting.models import settings_of

    for name in names:
        settings_of(name)  # a misspelt name fails before the others are trained
    with training_bar() as advance:
        models = {name: trained_before(scope, name, steps, advance) for name in names}
    with progress("Replaying") as advance:
        return compare(scope, models, advance, transfers)


def _show(result: Backtest) -> None:
    import polars as pl
    from rich.console import Console

    bins = result.calibration.sort("risk_from", maintain_order=True).with_columns(
        risk=pl.format("{}%", (100 * pl.col("risk_to")).round().cast(pl.Int64))
    )
    pivot = bins.pivot("risk", index="method", values="happened")
    ran_out = result.summary.select("method").join(pivot, on="method", maintain_order="left")
    absent = [name for name in ("moved", "cost") if not result.summary[name].sum()]
    stock = {name: form for name, form in _STOCK.items() if name not in absent}
    tables = [
        _table("Forecasts", result.summary.drop_nulls("prediction_seconds"), _FORECASTS),
        _table("Stock-outs", result.stockouts, _STOCKOUTS),
        _table("Stock", result.summary, stock),
        _table("Ran out, at a risk up to", ran_out, {risk: (risk, ".0%") for risk in ran_out.columns[1:]}),
    ]
    console = Console(markup=False, highlight=False)
    for table in tables:
        console.print(table, "", sep="\n")
    print(*result.notes, sep="\n")


def _table(title: str, rows: pl.DataFrame, figures: dict[str, tuple[str, str]]) -> Table:
    from rich.table import Column, Table

    columns = (Column(label, justify="right", no_wrap=True) for label, _ in figures.values())
    table = Table(Column(title, overflow="fold"), *columns, box=None, pad_edge=False)
    for row in rows.iter_rows(named=True):
        cells = ("-" if row[name] is None else format(row[name], form) for name, (_, form) in figures.items())
        table.add_row(row["method"], *cells)
    return table
