from datetime import date

import polars as pl
import pytest

from shelfcast.errors import InputError
from shelfcast.tables.folder import read_folder
from tests.tables.exports import save_workbook

SETTINGS = """
sku = "Artikel-Nr."
only_store = "Köln"
encoding = "cp1252"
date_order = "dmy"
sales.file = "Umsätze 2025.txt"
sales.date = "Datum"
sales.quantity = "Stück"

[stock]
sheet = "Lager"
on_hand = "Bestand"
"""


@pytest.fixture
def folder(tmp_path):
    sales = "Kasse 1\nDatum;Artikel-Nr.;Stück;Quantity\n03/04/2025;007;2,5;99\n"
    (tmp_path / "Umsätze 2025.txt").write_text(sales, encoding="cp1252")
    save_workbook(tmp_path / "Inventur.xlsx", Lager=[["artikel nr", "Bestand"], ["007", 4]])
    (tmp_path / "shelfcast.toml").write_text(SETTINGS, encoding="utf-8")
    return tmp_path


def test_a_few_lines_of_settings_name_the_files_sheets_and_columns(folder, caplog):
    tables = read_folder(folder)
    assert tables.sales.rows() == [(date(2025, 4, 3), "Köln", "007", 2.5, None)]
    assert tables.stock.select("store", "sku", "on_hand").rows() == [("Köln", "007", 4)]
    assert [message.rpartition(": ")[2] for message in caplog.messages] == ["'Quantity (replaced)'"]


def test_a_column_may_bear_the_name_of_another_or_serve_two(folder):
    pl.DataFrame({"sku": ["007"], "price": [0.25], "day": [date(2025, 4, 3)]}).write_parquet(
        folder / "items.parquet"
    )
    (folder / "promotions.csv").write_text("sku,Tag\n007,2025-04-03\n")
    more = '[items]\nholding_cost = "price"\n[promotions]\nstart = "Tag"\nend = "Tag"'
    (folder / "shelfcast.toml").write_text(SETTINGS + more, encoding="utf-8")
    tables = read_folder(folder)
    assert tables.items.select("price", "holding_cost").rows() == [(None, 0.25)]
    assert tables.promotions.select("store", "start", "end").rows() == [(None, *[date(2025, 4, 3)] * 2)]


def test_a_column_that_has_our_name_by_chance_can_be_left_out(folder, caplog):
    (folder / "open_orders.csv").write_text(
        "sku,quantity,due,Status\n007,1,2025-04-09,A\n007,2,2025-04-09,B\n"
    )
    with pytest.raises(InputError, match='put status = "" in'):
        read_folder(folder)
    (folder / "shelfcast.toml").write_text('status = ""' + SETTINGS, encoding="utf-8")
    assert read_folder(folder).open_orders["status"].to_list() == ["confirmed"] * 2
    assert "Status" not in caplog.text


def test_a_workbook_without_our_names_lists_its_sheets_and_says_where_settings_go(folder):
    (folder / "shelfcast.toml").unlink()
    with pytest.raises(InputError, match=rf"holds the sheets 'Lager'\. .* in {folder / 'shelfcast.toml'}"):
        read_folder(folder / "Inventur.xlsx")


def test_one_table_may_have_its_own_order_of_dates(folder):
    (folder / "events.csv").write_text("date,event\n03/04/2025,Fair\n")
    (folder / "shelfcast.toml").write_text(SETTINGS + '[events]\ndate_order = "mdy"', encoding="utf-8")
    tables = read_folder(folder)
    assert (tables.sales["date"][0], tables.events["date"][0]) == (date(2025, 4, 3), date(2025, 3, 4))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('encoding = "cp1252"', "", 'is not UTF-8 text.*encoding = "cp1252"'),
        ('"cp1252"', '"klingon"', "encoding 'klingon' is not one"),
        ('date_order = "dmy"', "", "'03/04/2025' is ambiguous.*date_order"),
        ('only_store = "Köln"', "", "no column store.*only_store"),
        ('on_hand = "Bestand"', "", r"no column on_hand\. .*'Bestand'.*stock\.on_hand = "),
        ("[stock]", '[stock]\nreserved = "Reserviert"', "no column 'Reserviert', which .* for reserved"),
        ('"Lager"', '"Lagr"', r"no sheet 'Lagr', .* for stock.*Inventur\.xlsx \(sheets 'Lager'\)"),
        ("2025.txt", "2024.txt", "no file 'Umsätze 2024.txt'"),
        ('on_hand = "Bestand"', 'Bestand = "on_hand"', r"\[stock\]: there is no setting 'Bestand'.*on_hand"),
        ('"Bestand"', "3", "on_hand must be text"),
        ("only_store", "items", r"write items\.file = "),
        ('"dmy"', "dmy", "is not TOML"),
    ],
)
def test_a_missing_or_wrong_setting_is_named(folder, old, new, message):
    (folder / "shelfcast.toml").write_text(SETTINGS.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_folder(folder)
