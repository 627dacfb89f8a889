import polars as pl
import pytest
from typer.testing import CliRunner

from shelfcast.cli.main import app
from shelfcast.errors import InputError
from shelfcast.simulation import simulate_chain, with_lanes
from tests.shops import AS_OF, write_folder


@pytest.fixture
def run(tmp_path):
    write_folder(simulate_chain(AS_OF, stores=1, items=6, days=70).tables, tmp_path / "shop")
    arguments = [
        "backtest",
        str(tmp_path / "shop"),
        "--out",
        str(tmp_path / "out"),
        "--weeks",
        "2",
        "--steps",
        "5",
    ]
    return lambda *more: CliRunner().invoke(app, [*arguments, *more], catch_exceptions=False)


def test_the_backtest_prints_and_writes_each_methods_figures(run, tmp_path):
    printed = run().stdout
    summary, series = (pl.read_csv(tmp_path / "out" / f"{name}.csv") for name in ("summary", "series"))
    assert summary["method"].to_list() == ["tcn", "moving average", "min/max"]
    assert summary["wape"].null_count() == 1 and summary["cost"].min() > 0
    assert series.filter(method="tcn")["holding_cost"].sum() == pytest.approx(
        summary["holding_cost"][0], abs=0.01
    )
    assert (
        f"{summary['cost'][0]:,.0f}" in printed and "Replayed 6 series for 14 days from 2025-09-22" in printed
    )


def test_several_models_are_ranked_with_their_times_and_their_stockout_calls(run, tmp_path):
    names = ["knn", "tcn-lightgbm", "linear:penalty=5"]
    printed = run(*(part for name in names for part in ("--model", name))).stdout
    summary, calls = (pl.read_csv(tmp_path / "out" / f"{name}.csv") for name in ("summary", "stockouts"))
    models = summary.head(3)
    assert set(models["method"]) == set(names) and models["quantile_loss"].is_sorted()
    assert summary.drop_nulls("rank").sort("quantile_loss")["rank"].to_list() == [1, 2, 3, 4]
    assert models["training_seconds"].null_count() == models["prediction_seconds"].null_count() == 0
    assert set(calls["method"]) == {*names, "tcn-lightgbm classifier", "moving average"}
    for name in ("stockouts", "calibration", "series"):
        methods = pl.read_csv(tmp_path / "out" / f"{name}.csv")["method"].unique(maintain_order=True)
        assert [method for method in methods if method in summary["method"]][:4] == [*summary["method"][:4]]
    assert calls["auc"].min() > 0.8 and "tcn-lightgbm classifier" in printed


def test_the_replay_ends_before_a_given_as_of_date(run):
    assert "for 14 days from 2025-09-15" in run("--as-of", "2025-09-29", "--model", "linear").stdout


def test_an_unknown_model_is_refused_and_nothing_is_written(run, tmp_path):
    with pytest.raises(InputError, match="oracle"):
        run("--model", "tcn", "--model", "oracle")
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.slow
def test_each_transfer_policy_gets_a_row_where_there_are_lanes(run, tmp_path):
    assert (
        "There are no lanes"
        in run("--model", "linear", "--transfers", "solver", "--transfers", "none").stdout
    )
    write_folder(with_lanes(simulate_chain(AS_OF, stores=2, items=6, days=70)).tables, tmp_path / "shop")
    printed = run("--model", "linear", "--weeks", "1", "--transfers", "solver", "--transfers", "none").stdout
    moved = dict(pl.read_csv(tmp_path / "out" / "summary.csv")["method", "moved"].rows())
    assert (
        moved["linear"] > 0 == moved["linear, transfers: none"] == moved["min/max"]
        and "Units moved" in printed
    )
