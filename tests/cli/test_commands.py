import logging
import socket
import subprocess
import sys

import polars as pl
import pytest
from typer.testing import CliRunner

from shelfcast.cli.main import app
from tests.serving import STEPS, assert_same_plan, chain, shelfcast
from tests.shops import write_folder


@pytest.fixture
def folder(tmp_path):
    write_folder(chain().tables(), tmp_path / "shop")
    return tmp_path / "shop"


def assert_refused(result, cause):
    assert result.returncode == 2 and cause in result.stderr
    assert "Traceback" not in result.stderr and "Training" not in result.stderr


def test_a_saved_model_gives_the_plan_that_training_afresh_gives(folder, tmp_path):
    fresh = shelfcast("plan", folder, "--out", tmp_path / "fresh", "--steps", STEPS, "--horizon", 5)
    assert fresh.returncode == 0 and "As of 2025-10-06" in fresh.stderr and "not today" in fresh.stderr
    assert pl.read_csv(tmp_path / "fresh/forecast.csv").height == 4 * 5
    shelfcast("train", folder, "--out", tmp_path / "model", "--steps", STEPS, check=True)
    saved = shelfcast(
        "plan", folder, "--out", tmp_path / "saved", "--trained", tmp_path / "model", "--horizon", 5
    )
    assert saved.returncode == 0 and "Training" not in saved.stderr
    assert_same_plan(tmp_path / "fresh", tmp_path / "saved")


def test_training_goes_on_from_a_saved_model_in_its_own_folder_and_period(folder, tmp_path, caplog):
    caplog.set_level(logging.INFO, "shelfcast")
    train = ["train", str(folder), "--out", str(tmp_path / "model"), "--steps", "1"]
    first = ["--as-of", "2025-09-29", "--period", "week", "--model", "tcn:copies=1"]
    for more in (first, ["--from", str(tmp_path / "model")]):
        printed = CliRunner().invoke(app, train + more, catch_exceptions=False).stdout
    assert "Going on from the model as of 2025-09-29." in caplog.messages
    assert "Trained tcn:copies=1 for 4 series, as of 2025-10-06" in printed and "--trained" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("plan --out out", "give a FOLDER"),
        ("plan nowhere --out out", "nowhere"),
        ("plan shop --out shop/sales.csv/out", "cannot write to"),
        ("train shop --out shop/sales.csv", "cannot write to"),
        ("plan shop --out out --horizon 5000", "horizon is 5000"),
        ("plan shop --out out --as-of 9999-01-01", "--as-of must be"),
        ("plan shop --server unix:none --out out", "FOLDER cannot go with --server"),
        ("plan --server unix:none --out out", "the service at unix:none"),
        ("plan --server unix:none --out out", "start one with `shelfcast serve`"),
        ("serve --erp postgres", "--erp and --erp-url go together"),
        ("serve --erp sap --erp-url dbname=a", "the adapters are odoo, postgres"),
        ("serve --erp postgres --erp-url dbname=a --database dbname=a", "must not be the ERP's"),
        ("serve --port 0 --database host=/nowhere --triton unix:none", "Triton at unix:none"),
    ],
)
def test_bad_input_exits_2_with_its_cause_before_any_training(folder, arguments, cause):
    assert_refused(shelfcast(*arguments.split(), cwd=folder.parent), cause)


@pytest.mark.parametrize("option", ["--port", "--metrics-port"])
def test_a_port_in_use_is_refused_even_if_its_owner_would_share_it(tmp_path, option):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as busy:
        port = busy.getsockname()[1]
        assert_refused(shelfcast("serve", "--port", 0, option, port, cwd=tmp_path, timeout=120), "in use")


@pytest.mark.parametrize("module", ["shelfcast.cli.main", "shelfcast_client"])
def test_help_and_the_client_import_nothing_heavy(module):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True
    )
    assert module in loaded.split() and not {"torch", "polars", "numpy", "sqlalchemy"} & set(loaded.split())
