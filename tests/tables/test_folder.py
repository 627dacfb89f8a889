from dataclasses import astuple
from datetime import date

import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.simulation import simulate_chain
from shelfcast.tables.folder import read_folder
from shelfcast.tables.schema import TABLES
from shelfcast.tables.unmatched import input_warnings
from tests.shops import AS_OF, write_folder

SALES = "date,store,sku,quantity\n2025-03-04,S1,007,3\n2025-03-14,S1,NA,1250.5\n"
SOLD = [(date(2025, 3, 4), "S1", "007", 3, None), (date(2025, 3, 14), "S1", "NA", 1250.5, None)]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "stock.csv").write_text("store,sku,on_hand\nS1,007,5\nS1,NA,8\n")
    return tmp_path


@pytest.mark.parametrize("form", ["csv", "parquet", "xlsx"])
def test_every_format_gives_the_same_tables(tmp_path, form):
    tables = simulate_chain(AS_OF, stores=2, items=6, days=20).tables
    if form == "csv":
        write_folder(tables, tmp_path)
    for name in TABLES if form != "csv" else ():
        rows = getattr(tables, name)
        (rows.write_parquet if form == "parquet" else rows.write_excel)(tmp_path / f"{name}.{form}")
    assert all(
        ours.equals(read) for ours, read in zip(astuple(tables), astuple(read_folder(tmp_path)), strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SALES.replace("\n", "\r\n"),
        SALES.replace("\n", "\r"),
        SALES.replace(",", "\t"),
        SALES.replace(",", ", ").replace("\n", ",,\n"),
        "sep=;\nDate; Store ;SKU;Quantity\n04.03.2025;S1;007;3\n14.03.2025;S1;NA;1.250,50\n",
        'Sales, March\n\nDATE,store,sku,quantity\n3/4/2025,S1,007,3\n,,,\n\n3/14/2025,S1,NA,"1,250.5"\n',
        'date,note,store,sku,quantity,note\n2025-03-04,12" pizza,S1,007,3\n2025-03-14,"a\nb",S1,NA,1250.5\n',
        'date,store,sku,quantity,note\n2025-03-04,S1,="007",3,"Best" tea\n2025-03-14,S1,NA,1250.5,12"',
        SALES + "Total,,,1253.5\n",
        SALES.replace("3\n", "3\ndate,store,sku,quantity\n"),
        '"date", "store", "sku", "quantity"\n"2025-03-04", "S1", "007", "3"\n2025-03-14, S1, NA, "1,250.5"',
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(folder, text):
    (folder / " Sales.CSV").write_bytes(text.encode())
    assert read_folder(folder).sales.rows() == SOLD


def test_a_long_file_keeps_its_rows_and_their_numbers(folder):
    rows = "2025-03-04,S1,007,1\n" * 1200
    (folder / "sales.csv").write_text(SALES + rows + "2025-03-04,S1,007,1,,\n" + rows)
    assert read_folder(folder).sales.height == 2403
    (folder / "sales.csv").write_text(SALES + rows + "2025-03-04,S1,007,1,,5\n" + rows)
    with pytest.raises(InputError, match="row 1204: more cells than the header"):
        read_folder(folder)


def test_the_folders_settings_settle_what_is_ambiguous(folder):
    (folder / "sales.csv").write_text("date;store;sku;quantity\n03/04/2025;S1;007;1.250\n")
    (folder / "shelfcast.toml").write_text('date_order = "dmy"')
    with pytest.raises(InputError, match=r"'1.250' is ambiguous"):
        read_folder(folder)
    (folder / "shelfcast.toml").write_text('date_order = "dmy"\ndecimal_mark = ","')
    assert read_folder(folder).sales.rows() == [(date(2025, 4, 3), "S1", "007", 1250, None)]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "has no sales.csv.*It holds stock.csv"),
        ({"sales.csv": ""}, "sales.csv is empty"),
        ({"sales.csv": SALES, "open_orders.csv": "\n"}, "open_orders.csv is empty"),
        ({"sales.csv": "date,store,sku,quantity\n"}, "sales.csv has no rows"),
        ({"sales.csv": "Title\n\n" + SALES + "\n2025-03-15,S1,007,x\n"}, "sales.csv, row 7 "),
        ({"sales.csv": SALES + '2025-03-15,S1,"007,1\n'}, "line 4: a double quote is left open"),
        (
            {"sales.csv": SALES.replace("quantity", "quantity,Quantity")},
            "more than one column is named quantity",
        ),
        ({"sales.csv": SALES.replace("quantity", "units")}, "no column quantity.*'sku', 'units'"),
        ({"sales.csv": SALES.replace("S1", "Köln").encode("cp1252")}, "not UTF-8"),
        ({"sales.csv": SALES.encode("utf-16-le")}, "not UTF-8"),
        ({"sales.csv": SALES, "Sales.parquet": ""}, "both hold the table sales"),
        ({"sales.parquet": SALES}, "not a readable .parquet file"),
        ({"sales.xlsx": SALES}, "not a readable .xlsx file"),
        ({"sales.csv": SALES, "items.xls": ""}, "items.xls: save it as"),
        ({"sales.csv": SALES.replace("007", "7").replace("NA", "8")}, "no row of .*sku '7'.*sku '007'"),
        ({"sales.csv": SALES, "shelfcast.toml": "dates = 1"}, "no setting 'dates'"),
        ({"sales.csv": SALES, "shelfcast.toml": "port = 1"}, "--config need a file of another name"),
    ],
)
def test_a_folder_that_cannot_be_read_is_refused_with_the_cause(folder, files, message):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=message):
        read_folder(folder)


def test_a_link_to_a_lost_file_is_not_taken_for_an_absent_table(folder):
    (folder / "sales.csv").write_text(SALES)
    (folder / "open_orders.csv").symlink_to(folder / "gone")
    with pytest.raises(InputError, match=r"cannot read .*open_orders\.csv"):
        read_folder(folder)


def test_a_folder_that_is_not_there_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot read the folder"):
        read_folder(tmp_path / "absent")


def test_rows_and_files_that_play_no_part_are_reported(folder, caplog):
    (folder / "sales.csv").write_text(SALES + "2025-03-14,S1,7,1\n2025-03-14,S9,007,1\n2025-03-14,S1,old,1\n")
    (folder / "items.csv").write_text("sku,replaces\n007,old\n")
    (folder / "prices.csv").write_text("store,sku,start,price\n,007,2025-01-01,2\n,gone,2025-01-01,2\n")
    (folder / "events.csv").write_text("date,store,event\n2025-01-01,,New Year\n")
    pl.DataFrame({"sku": ["007"]}).write_csv(folder / "open_order.csv")
    assert input_warnings(read_folder(folder)) == [
        "sales: nothing in stock matches 2 of 5 rows, such as store 'S1', sku '7'. "
        "If sku '7' is stock's '007', write them alike: leading zeros and capitals count",
        "prices: nothing in stock matches 1 of 2 rows, such as sku 'gone'",
    ]
    assert caplog.messages == [
        f"Warning: {folder}: ignored files: 'open_order.csv' (did you mean open_orders?)"
    ]


def test_a_total_below_the_items_is_no_item(folder):
    (folder / "sales.csv").write_text(SALES)
    (folder / "items.csv").write_text("sku,name,replaces,price\n007,Tea,6,2\nTotal,,6,2\n")
    assert read_folder(folder).items["sku"].to_list() == ["007"]
    (folder / "items.csv").write_text("sku,name,price\n007,Tea,2\nTotal,Greek yogurt,2\n")
    assert read_folder(folder).items["sku"].to_list() == ["007", "Total"]


def test_a_transfer_from_an_unknown_store_is_reported(folder):
    (folder / "sales.csv").write_text(SALES)
    orders = "store,sku,quantity,due,from_store\nS1,007,1,2025-03-20,\nS1,007,1,2025-03-20,S9\n"
    (folder / "open_orders.csv").write_text(orders)
    assert input_warnings(read_folder(folder)) == [
        "open_orders: nothing in stock matches 1 of 2 rows, such as store 'S1', sku '007', from_store 'S9'"
    ]


def test_numeric_ids_in_a_column_with_gaps_may_end_in_point_zero(folder):
    (folder / "sales.csv").write_text(SALES)
    (folder / "items.csv").write_text("sku,replaces,name\n007,6.0,2.0\nNA,,Web 2.0\n")
    assert read_folder(folder).items.select("replaces", "name").rows() == [("6", "2.0"), (None, "Web 2.0")]


def test_ids_that_look_the_same_are_the_same(folder):
    (folder / "stock.csv").write_text("store,sku,on_hand\nKöln Süd,007,5\n", encoding="utf-8")
    pasted = "Ko\u0308ln\N{NO-BREAK SPACE}Süd\N{ZERO WIDTH SPACE}"
    (folder / "sales.csv").write_text(SALES.replace("S1", pasted), encoding="utf-8")
    assert read_folder(folder).sales["store"].to_list() == ["Köln Süd"] * 2


def test_one_supplier_spelt_in_two_ways_is_reported(folder):
    (folder / "sales.csv").write_text(SALES)
    (folder / "suppliers.csv").write_text("sku,supplier,lead_time_days\n007,Brook,1\nNA,BROOK,1\n")
    assert input_warnings(read_folder(folder)) == ["suppliers: supplier 'BROOK' and 'Brook' are taken as two"]


def test_ignored_columns_get_one_warning_with_the_name_probably_meant(folder, caplog):
    (folder / "sales.csv").write_text(SALES)
    (folder / "items.csv").write_text("SKU,colour,shelf_life,price,prices\n007,red,3,1,2\n")
    read_folder(folder)
    assert caplog.messages == [
        f"Warning: {folder / 'items.csv'}: ignored columns: "
        "'shelf_life' (did you mean shelf_life_days?), 'colour', 'prices'"
    ]
