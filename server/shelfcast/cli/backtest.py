"""The `backtest` command."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from shelfcast.backtest.comparison import Backtest

_FIGURES = {
    "wape": ("Error (WAPE)", ".1%"),
    "bias": ("Bias", "+.1%"),
    "quantile_loss": ("Quantile loss", ".3f"),
    "calibration_error": ("Calibration error", ".3f"),
    "fill_rate": ("Fill rate", ".1%"),
    "stock_held": ("Stock held, units", ",.0f"),
    "wasted": ("Wasted, units", ",.0f"),
    "cost": ("Cost", ",.0f"),
}


def backtest(
    folder: Annotated[Path, typer.Argument(help="A folder of input tables.")],
    out: Annotated[Path, typer.Option(help="Where to write the results.")],
    model: Annotated[list[str] | None, typer.Option(help="A model to try; repeat it for several.")] = None,
    weeks: Annotated[
        int | None, typer.Option(min=1, help="Weeks to replay: 12, or a third of a short history.")
    ] = None,
    as_of: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The day after the replay.")
    ] = None,
    period: Annotated[Literal["day", "week"], typer.Option(help="Forecast by day or by week.")] = "day",
    steps: Annotated[int | None, typer.Option(min=1, help="Training steps.")] = None,
) -> None:
    """Replay the past: accuracy, calibration, fill rate and cost, beside a min/max rule."""
    from shelfcast.backtest.comparison import compare, trained_before
    from shelfcast.backtest.scope import choose_scope
    from shelfcast.periods import Calendar, Period
    from shelfcast.tables.as_of import default_as_of
    from shelfcast.tables.folder import read_folder

    tables = read_folder(folder)
    end = Calendar(as_of.date() if as_of else default_as_of(tables, Period(period)), Period(period))
    scope = choose_scope(tables, end, weeks)
    result = compare(scope, {name: trained_before(scope, name, steps) for name in model or ["tcn"]})
    result.write(out)
    _show(result)


def _show(result: "Backtest") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    def table(title: str, methods: list[str]) -> Table:
        return Table(title, *(Column(method, justify="right") for method in methods), box=None)

    figures = table("", result.summary["method"].to_list())
    for column, (label, layout) in _FIGURES.items():
        figures.add_row(
            label, *("-" if value is None else format(value, layout) for value in result.summary[column])
        )

    bins = result.calibration.pivot("method", index=["risk_from", "risk_to"], values="happened").sort(
        "risk_from"
    )
    ran_out = table("Ran out, given a risk of", bins.columns[2:])
    for low, high, *shares in bins.iter_rows():
        ran_out.add_row(
            f"{low:.0%} to {high:.0%}", *("-" if share is None else f"{share:.0%}" for share in shares)
        )
    Console(markup=False, highlight=False).print(figures, "", ran_out, "", *result.notes, sep="\n")
