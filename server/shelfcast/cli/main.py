"""The entry point."""

import logging
import sys

import typer

from shelfcast.cli.adapt import adapt
from shelfcast.cli.backtest import backtest
from shelfcast.cli.backups import backup, restore
from shelfcast.cli.blur import blur
from shelfcast.cli.camera_days import camera_days
from shelfcast.cli.climate import climate
from shelfcast.cli.count import count
from shelfcast.cli.demo import demo
from shelfcast.cli.doctor import doctor
from shelfcast.cli.drafting import drafting
from shelfcast.cli.models import model
from shelfcast.cli.odoo_addon import odoo_addon
from shelfcast.cli.plan import plan
from shelfcast.cli.regions import regions
from shelfcast.cli.serve import serve
from shelfcast.cli.terminal import stop_on_signals
from shelfcast.cli.tokens import token
from shelfcast.cli.totals import totals
from shelfcast.cli.train import train
from shelfcast.cli.tune import tune
from shelfcast.cli.watch import watch
from shelfcast.errors import InputError, StateError, UnavailableError

app = typer.Typer(
    help="Residual stock, stock-out risk and draft purchase orders, per item and store.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they would print local variables, and with them passwords
)
for command in (
    demo,
    plan,
    train,
    backtest,
    tune,
    regions,
    totals,
    serve,
    doctor,
    drafting,
    count,
    climate,
    watch,
    camera_days,
    blur,
    adapt,
    backup,
    restore,
    odoo_addon,
):
    app.command()(command)
app.add_typer(token, name="token")
app.add_typer(model, name="model")


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("shelfcast").setLevel(logging.INFO)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write frames or secrets to disk
    stop_on_signals()
    try:
        app()
    except (InputError, StateError, UnavailableError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
