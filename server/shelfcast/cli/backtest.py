"""The `backtest` command."""

from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.cli.options import Out, PeriodName, Steps

if TYPE_CHECKING:
    from shelfcast.backtest.comparison import Backtest
    from shelfcast.backtest.scope import Scope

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
    out: Out,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A model to try; may be repeated.  [default: tcn]"),
    ] = None,
    weeks: Annotated[
        int | None, typer.Option(min=1, help="Weeks to replay.  [default: 12, or a third of the history]")
    ] = None,
    as_of: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="The day after the replay.")
    ] = None,
    period: PeriodName = None,
    steps: Steps = None,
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
    scope = choose_scope(
        tables, Calendar(as_of_date(as_of) if as_of else default_as_of(tables, by, date.today()), by), weeks
    )
    with all_or_nothing(out) as draft:
        result = _run(scope, list(dict.fromkeys(model or ["tcn"])), steps)
        result.write(draft)
    _show(result)
    print(f"\nThese figures, and each series' own, are in {out}")


def _run(scope: "Scope", names: list[str], steps: int | None) -> "Backtest":
    from rich.console import Console
    from rich.progress import Progress

    from shelfcast.backtest.comparison import compare, trained_before
    from shelfcast.cli.terminal import training_bar
    from shelfcast.forecasting.models import settings_of

    for name in names:
        settings_of(name)  # a misspelt name fails before the others are trained
    with training_bar() as progress:
        models = {name: trained_before(scope, name, steps, progress) for name in names}
    with Progress(console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("Replaying", total=None)
        return compare(scope, models, lambda done, total: bar.update(task, completed=done, total=total))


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
