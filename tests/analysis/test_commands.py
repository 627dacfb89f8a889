import polars as pl
import pytest
from typer.testing import CliRunner

from shelfcast.cli.main import app
from shelfcast.errors import InputError
from tests.serving import STEPS, chain
from tests.shops import write_folder


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False).stdout


@pytest.fixture
def folder(tmp_path):
    write_folder(chain().add("stores", store="north", region="=hills").tables(), tmp_path / "shop")
    return tmp_path / "shop"


def test_regions_writes_the_classes_the_top_products_the_silhouette_and_a_plot(folder, tmp_path):
    printed = run("regions", folder, "--out", tmp_path / "out", "--top", 1)
    assert "1 low, 0 medium, 3 high" in printed and "with PCA" in printed
    top = pl.read_csv(tmp_path / "out/top_products.csv")
    assert top.select("region", "sku").rows() == [(None, "milk"), ("'=hills", "milk")]
    assert pl.read_csv(tmp_path / "out/classes.csv").height == 4
    assert pl.read_csv(tmp_path / "out/silhouette.csv")["with_pca"].item() > 0.5
    assert (tmp_path / "out/classes.png").read_bytes().startswith(b"\x89PNG")


def test_a_saved_models_totals_add_up_to_its_plan(folder, tmp_path):
    out = ("--out", tmp_path, "--trained", tmp_path / "model", "--horizon", 10)
    run("train", folder, "--out", tmp_path / "model", "--steps", STEPS)
    run("plan", folder, *out)
    run("totals", folder, *out, "--by", "supplier", "--by", "region")
    totals = pl.read_csv(tmp_path / "totals.csv").group_by("by").agg(pl.sum("demand")).sort("by")
    demand = pytest.approx(pl.read_csv(tmp_path / "forecast.csv")["demand"].sum(), abs=0.01)
    assert totals.rows() == [("region", demand), ("supplier", demand)]
    with pytest.raises(InputError, match="--seed cannot go with --trained"):
        run("totals", folder, *out, "--seed", 1)
