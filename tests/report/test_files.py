import csv
from pathlib import Path

import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.planning.outputs import OUTPUTS
from shelfcast.report import files
from shelfcast.report.files import write_csv
from tests.report.pages import planned
from tests.shops import Shop


@pytest.fixture(scope="module")
def plan():
    shop = Shop()
    shop.item(sku="<script>", on_hand=40, terms=[{"supplier": "A & B", "unit_cost": 2.5}])
    shop.item(sku="orphan", on_hand=900, terms=[])
    return planned(shop.tables())


@pytest.fixture(scope="module")
def quiet():
    shop = Shop()
    shop.item(on_hand=200)
    return planned(shop.tables())


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_the_files_hold_the_plan(plan, tmp_path):
    plan.write(tmp_path / "new" / "out")
    for name, schema in OUTPUTS.items():
        assert pl.read_csv(tmp_path / "new" / "out" / f"{name}.csv", schema=schema).equals(
            getattr(plan.plan, name)
        )


def test_an_empty_file_has_its_header(quiet, tmp_path):
    quiet.write(tmp_path)
    assert contents(tmp_path)["alerts.csv"] == "store,sku,kind,message\n"


def test_text_cannot_run_as_a_formula_and_numbers_stay_plain(tmp_path):
    text = ["=1+1", "+A", "-2", "@x", "\t1", " =1", "a=b"]
    numbers = [-2.0, 1e-7, 1e16, 0.1 + 0.2, -0.0, -1e-12, 12.5]
    write_csv(pl.DataFrame({"text": text, "number": numbers}), tmp_path / "rows.csv")
    _, *rows = csv.reader(contents(tmp_path)["rows.csv"].splitlines())
    assert [row[0] for row in rows] == ["'=1+1", "'+A", "'-2", "'@x", "'\t1", "' =1", "a=b"]
    assert [row[1] for row in rows] == ["-2", "0.0000001", "10000000000000000", "0.3", "0", "0", "12.5"]


@pytest.mark.parametrize("moves", range(5))
@pytest.mark.parametrize("earlier_plan", [True, False])
def test_ctrl_c_leaves_the_folder_as_it_was(plan, quiet, tmp_path, monkeypatch, moves, earlier_plan):
    if earlier_plan:
        quiet.write(tmp_path)
    before, move, calls = contents(tmp_path), Path.replace, iter(range(99))

    def interrupted(path, target):
        move(path, target)
        if next(calls) == moves:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        plan.write(tmp_path)
    assert contents(tmp_path) == before


def test_a_place_that_cannot_be_written_is_bad_input(plan, tmp_path):
    (tmp_path / "report.html").mkdir()
    with pytest.raises(InputError, match="cannot write to"):
        plan.write(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]


def test_a_long_table_is_written_in_parts_that_join_up(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_PART_ROWS", 2)
    text = pl.Series(["a", "b", "", "=c", None], dtype=pl.Categorical)
    rows = pl.DataFrame({"text": text, "number": [0.0001, 3, -0.0, 1e15, 2.5]})
    write_csv(rows, tmp_path / "rows.csv", shortest=False)
    assert (
        contents(tmp_path)["rows.csv"] == "text,number\na,0.0001\nb,3.0\n,0.0\n'=c,1000000000000000.0\n,2.5\n"
    )
