import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from shelfcast.backtest.baselines import moving_average
from shelfcast.errors import InputError
from shelfcast.planning.outputs import OUTPUTS
from shelfcast.planning.plan import Plan, lookahead, make_plan
from shelfcast.report.files import write_csv, write_plan
from tests.shops import CALENDAR, Shop

EMPTY = Plan(**{name: schema.to_frame() for name, schema in OUTPUTS.items()})


@pytest.fixture(scope="module")
def plan():
    shop = Shop()
    shop.item(sku="<script>", name="Milk", on_hand=40, terms=[{"supplier": "A & B", "unit_cost": 2.5}])
    shop.item(sku="soonest", on_hand=5, terms=[{"supplier": "A & B", "unit_cost": 20}])
    shop.item(sku="unpriced", on_hand=60, terms=[{"unit_cost": None}])
    shop.item(sku="orphan", name="Tea <loose>", on_hand=900, terms=[])
    tables = shop.tables()
    return make_plan(tables, moving_average(tables, CALENDAR, lookahead(tables, CALENDAR, 14)), 14)


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_the_files_hold_the_plan(plan, tmp_path):
    write_plan(plan, tmp_path / "new" / "out")
    for name, schema in OUTPUTS.items():
        assert pl.read_csv(tmp_path / "new" / "out" / f"{name}.csv", schema=schema).equals(
            getattr(plan, name)
        )


def test_an_empty_file_has_its_header(tmp_path):
    write_plan(EMPTY, tmp_path)
    assert contents(tmp_path)["alerts.csv"] == "store,sku,kind,message\n"
    assert "Nothing to order" in contents(tmp_path)["report.html"]


def test_text_cannot_run_as_a_formula_and_numbers_stay_plain(tmp_path):
    text = ["=1+1", "+A", "-2", "@x", "\t1", " =1", "a=b"]
    numbers = [-2.0, 1e-7, 1e16, 0.1 + 0.2, -0.0, -1e-12, 12.5]
    write_csv(pl.DataFrame({"text": text, "number": numbers}), tmp_path / "rows.csv")
    _, *rows = csv.reader(contents(tmp_path)["rows.csv"].splitlines())
    assert [row[0] for row in rows] == ["'=1+1", "'+A", "'-2", "'@x", "'\t1", "' =1", "a=b"]
    assert [row[1] for row in rows] == ["-2", "0.0000001", "10000000000000000", "0.3", "0", "0", "12.5"]


@pytest.mark.parametrize("moves", range(5))
@pytest.mark.parametrize("earlier_plan", [True, False])
def test_ctrl_c_leaves_the_folder_as_it_was(plan, tmp_path, monkeypatch, moves, earlier_plan):
    if earlier_plan:
        write_plan(EMPTY, tmp_path)
    before, move, calls = contents(tmp_path), Path.replace, iter(range(99))

    def interrupted(path, target):
        move(path, target)
        if next(calls) == moves:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_plan(plan, tmp_path)
    assert contents(tmp_path) == before


def test_a_place_that_cannot_be_written_is_bad_input(plan, tmp_path):
    (tmp_path / "report.html").mkdir()
    with pytest.raises(InputError, match="cannot write to"):
        write_plan(plan, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]


def test_the_page_lists_the_soonest_first_totals_each_supplier_and_shows_names_as_text(plan, tmp_path):
    write_plan(plan, tmp_path)
    page = contents(tmp_path)["report.html"]
    assert (
        page.index("soonest<td")
        < page.index("&lt;script&gt;")
        < page.index("unpriced<td")
        < page.index("orphan")
    )
    assert "A &amp; B" in page and "total: <b>1,575.00</b>" in page and "without 1 unpriced" in page
    assert "<script" not in page and "http" not in page.replace("http-equiv", "")


def test_the_page_stays_small_for_a_large_chain(plan, tmp_path):
    def for_many(rows):
        numbers = pl.Series(np.arange(50_000))
        return rows.filter(sku=rows["sku"][0]).tail(1)[numbers * 0].with_columns(sku=numbers.cast(pl.String))

    orders = for_many(plan.orders).with_columns(supplier=pl.col("sku").str.tail(3))
    write_plan(
        replace(plan, forecast=for_many(plan.forecast), orders=orders, alerts=for_many(plan.alerts)), tmp_path
    )
    page = contents(tmp_path)["report.html"]
    assert len(page) < 1_500_000 and "The first 200 of 50,000" in page


def test_the_page_shows_an_items_name_beside_its_sku(plan, tmp_path):
    write_plan(plan, tmp_path)
    page = contents(tmp_path)["report.html"]
    assert page.count('&lt;script&gt; <span class="name">Milk</span>') == 2
    assert 'orphan <span class="name">Tea &lt;loose&gt;</span>' in page and "None" not in page


def test_the_report_shows_a_transfer_as_the_answer_to_a_shelf_that_runs_out(tmp_path):
    shop = Shop().add("lanes", from_store="<west>", to_store="east", days=1, unit_cost=0.05)
    shop.item(store="east", sku="tea", on_hand=10)
    shop.item(store="<west>", sku="tea", on_hand=900)
    tables = shop.tables()
    write_plan(make_plan(tables, moving_average(tables, CALENDAR, 35), 14), tmp_path)
    page = contents(tmp_path)["report.html"]
    assert "<b>1</b>transfer lines" in page and "<td>&lt;west&gt;<td>east" in page
    assert page.count('<td class="figure">100<td class="figure">2025-10-07') == 2
