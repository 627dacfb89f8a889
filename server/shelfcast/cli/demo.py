"""The `demo` command."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.cli.options import MetricsPort, Seed, Steps
from shelfcast.cli.terminal import training_bar
from shelfcast.errors import InputError

if TYPE_CHECKING:
    from shelfcast_client import Client

_DAYS, _ROWS = 7, 10


def demo(
    exit_when_done: Annotated[bool, typer.Option("--exit", help="Stop after printing.")] = False,
    write: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Only write its tables, as files to start from.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The gRPC port; 0 takes a free one.")] = 0,
    metrics_port: MetricsPort = None,
    steps: Steps = None,
    seed: Seed = None,
) -> None:
    """Serve a simulated chain of stores, and ask it what will run out and what to buy."""
    if write:
        _write_files(write, seed or 0)
        return
    from shelfcast.cli.running import running
    from shelfcast.service.clock import Clock
    from shelfcast.service.drafting.options import DraftingOptions
    from shelfcast.service.service import Settings
    from shelfcast.settings import Places, Recipe
    from shelfcast.simulation.example import example_tables
    from shelfcast_client import Client

    today = date.today()
    tables = example_tables(today, seed or 0)
    settings = Settings(
        Clock(today),
        recipe=Recipe(steps=steps, seed=seed),
        progress=training_bar,
        days_held_back=7,
        drafting=DraftingOptions(auto_draft="on"),
    )
    with (
        TemporaryDirectory(prefix="shelfcast-demo-") as home,
        running(Places(Path(home), port=port, metrics_port=metrics_port), settings, tables) as service,
    ):
        with Client(service.address) as client:
            _show(client, dict(tables.items.select("sku", "name").iter_rows()))
        print("\nNext, for files to put your own sales in: shelfcast demo --write shop")
        if not exit_when_done:
            store, sku = tables.stock.select("store", "sku").row(0)
            request = f'{{"series": [{{"store": "{store}", "sku": "{sku}"}}], "horizon": {_DAYS}}}'
            call = f"{service.address} shelfcast.v1.ForecastService/PredictStock"
            print(f"\nCtrl-C stops the service. Try:\n  grpcurl -plaintext -d '{request}' {call}", flush=True)
            with suppress(KeyboardInterrupt):
                service.watch_children()


def _write_files(folder: Path, seed: int) -> None:
    from shelfcast.report.files import all_or_nothing, write_csv
    from shelfcast.simulation.example import EXAMPLE_SETTINGS, example_tables
    from shelfcast.tables.spelling import SETTINGS_FILE

    # Even under other names, made-up suppliers and orders would be read with the user's own sales.
    if folder.is_dir() and (held := [file for file in folder.iterdir() if not file.name.startswith(".")]):
        raise InputError(f"{folder} already holds {min(held).name}: give --write a new or empty folder")
    with all_or_nothing(folder) as draft:
        for name, rows in vars(example_tables(date.today(), seed)).items():
            write_csv(rows, draft / f"{name}.csv")
        (draft / SETTINGS_FILE).write_text(EXAMPLE_SETTINGS, encoding="utf-8")
    print("Only sales.csv and stock.csv are needed: when you put in your own, delete the other examples.")
    print(f"Wrote example files to {folder}. Next: shelfcast plan {folder} --out plan")


def _show(client: Client, names: dict[str, str]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    def table(*headers: str, figures: int) -> Table:
        right = (Column(header, justify="right") for header in headers[-figures:])
        return Table(*headers[:-figures], *right, box=None)

    risks = table("Store", "Item", "Runs out", "On hand", f"In {_DAYS} days", "Risk", figures=3)
    doubtful = client.at_risk(_DAYS, min_risk=0.1)
    for each in doubtful[:: max(len(doubtful) // _ROWS, 1)][:_ROWS]:  # the worst alone would all be certain
        figures = f"{each.on_hand:g}", f"{each.residual_stock:.0f}", f"{each.stockout_risk:.0%}"
        risks.add_row(each.store, names[each.sku], each.runs_out or "-", *figures)
    orders = client.draft_orders().orders
    drafts = table("Order", "Store", "From", "Lines", "Value", figures=2)
    for order in orders:
        value = sum(line.quantity * line.unit_cost for line in order.lines)
        drafts.add_row(
            order.order_id,
            order.store,
            order.supplier,
            str(len(order.lines)),
            f"{value:,.2f}" if order.kind == order.PURCHASE else "transfer",
        )
    status, console = client.status(), Console(markup=False, highlight=False)
    console.print(
        f"\n{status.rows['stock']} series as of {status.as_of[0]}, forecast by {status.model_version}."
    )
    console.print(f"\nStock-out risk in the next {_DAYS} days, with confirmed orders: a sample", style="bold")
    console.print(risks)
    console.print(f"\nDrafted {len(orders)} purchase orders and transfers", style="bold")
    console.print(drafts)
    for order in orders[:1]:
        console.print(f"\nFrom {order.order_id}", style="bold")
        for line in order.lines[:3]:
            console.print(f" {line.quantity:g} x {names[line.sku]}, due {line.due}. {line.reason}")
