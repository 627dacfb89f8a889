import logging
import os
import pty
import subprocess
import sys
from contextlib import suppress
from datetime import date, timedelta
from types import SimpleNamespace

import polars as pl
import pytest
from typer.testing import CliRunner

from shelfcast.cli import terminal
from shelfcast.cli.commands import COMMANDS
from shelfcast.cli.main import app
from shelfcast.cli.summary import show_exported_plan, show_plan
from shelfcast.planning.outputs import OUTPUTS
from tests.serving import eventually

WORK = """
import logging, sys
from shelfcast.cli import logs, terminal
logs.log_plainly()
terminal.BAR_AFTER = 600
with terminal.progress("Quick"):
    pass
print("rich" in sys.modules)
terminal.BAR_AFTER = 0
with terminal.progress("Slow") as advance:
    advance(1, 4)
    input()
    logging.warning("A warning")
    print("a,row")
"""


def printed(*arguments):
    return CliRunner().invoke(app, arguments).output


def test_a_newcomer_sees_demo_check_and_plan_first():
    listed = [line.split()[0] for line in printed("--help").partition("Start here:\n")[2].splitlines()[:3]]
    assert listed == ["demo", "check", "plan"]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_ends_with_an_example_of_it(name):
    usage, _, examples = printed(name, "--help").partition("Examples:")
    assert f" {name} [OPTIONS]" in usage and f"shelfcast {name}" in examples


def test_a_misspelt_command_gets_the_one_meant():
    assert "Did you mean 'backtest'" in printed("baktest")


def test_the_version_is_printed():
    assert printed("--version").startswith("shelfcast 0.")


def test_off_a_terminal_long_work_gets_plain_lines_and_quick_work_none(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "shelfcast")
    monkeypatch.setattr(terminal, "LINE_AFTER", 600)
    with terminal.progress("Quick") as advance:
        advance(1, 1)
    assert not caplog.messages
    monkeypatch.setattr(terminal, "LINE_AFTER", 0)
    monkeypatch.setattr(terminal, "LINE_EVERY", 0.01)
    with terminal.progress("Training") as advance:
        eventually(lambda: caplog.messages)
        assert "%" not in caplog.messages[0]
        advance(2, 5)
        eventually(lambda: caplog.messages[-1].startswith("Training: 40% after"))


def test_on_a_terminal_only_long_work_gets_a_bar_and_piped_output_stays_clean():
    screen, device = pty.openpty()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": device}
    with subprocess.Popen([sys.executable, "-c", WORK], env={"TERM": "xterm"}, **pipes) as process:
        os.close(device)
        shown = b""
        while b"25%" not in shown:
            shown += os.read(screen, 4096)
        assert process.communicate(b"\n")[0] == b"False\na,row\n"
    with suppress(OSError), os.fdopen(screen, "rb", 0) as rest:  # Linux ends a terminal with an error
        while more := rest.read(4096):
            shown += more
    assert b"Slow" in shown and b"Quick" not in shown
    assert b"\x1b[2KA warning" in shown, "the bar is wiped before a line is written"


def plan_with(periods, days, **rows):
    """Milk is likely to have run out by the seventh day, and tea by the eighth."""
    rows["forecast"] = [
        {
            "store": "depot",
            "sku": sku,
            "date": date(2025, 10, 6) + timedelta(start),
            "stockout_risk": 0.9 * (start + days >= by),
        }
        for sku, by in (("milk", 7), ("tea", 8))
        for start in range(0, periods * days, days)
    ]
    return SimpleNamespace(**{name: pl.DataFrame(rows.get(name), schema) for name, schema in OUTPUTS.items()})


def test_a_plans_summary_is_the_same_from_memory_and_from_its_files(tmp_path, capsys):
    plan = plan_with(
        28,
        1,
        orders=[
            {"sku": "007", "supplier": "dairy", "quantity": 1000, "unit_cost": 1.5},
            {"sku": "milk", "supplier": "dairy", "quantity": 2, "unit_cost": 0.25},
            {"sku": "tea", "supplier": "mill", "quantity": 9},
            {"sku": "tea", "supplier": "depot", "quantity": 9, "unit_cost": 5},
        ],
        transfers=[{"quantity": 12}],
        alerts=[{"kind": kind} for kind in ("a", "b", "b", "c", "d", "e")],
    )
    for name, rows in vars(plan).items():
        rows.write_csv(tmp_path / f"{name}.csv")
    show_plan(plan, tmp_path)
    show_exported_plan(tmp_path)
    assert capsys.readouterr().out.splitlines() == 2 * [
        "Forecast   2 series from 2025-10-06; 1 likely to run out within a week",
        "Orders     3 lines for 2 suppliers, worth 1,500.50; 1 with no unit_cost; 1 more on your warehouses",
        "Transfers  1 line, 12 units",
        "Alerts     2 b, 1 a, 1 c, 2 others",
        f"Wrote the plan to {tmp_path}. Open {tmp_path}/report.html",
    ]


@pytest.mark.parametrize(
    ("periods", "days", "ending"),
    [(4, 7, "1 likely to run out within a week"), (3, 1, "0 likely to run out within the horizon")],
)
def test_the_summary_looks_a_week_ahead_if_the_plan_does(tmp_path, capsys, periods, days, ending):
    show_plan(plan_with(periods, days), tmp_path)
    forecast, orders, _, alerts, _ = capsys.readouterr().out.splitlines()
    assert forecast.endswith(ending) and orders.endswith(" 0 lines") and alerts.endswith(" none")
