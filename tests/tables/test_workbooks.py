import re
from datetime import date, time
from zipfile import ZipFile

import pytest

from shelfcast.errors import InputError
from shelfcast.tables.folder import read_folder
from tests.tables.exports import save_workbook

DAY = date(2025, 3, 14)
HEADER = ["date", "store", "sku", "quantity", "stockout"]


@pytest.fixture
def read(tmp_path):
    def read(*rows, **sheets):
        stock = [["store", "sku", "On hand"], ["S1", "007", 1.234], ["S1", 4006381333931, 2]]
        sales = [[], ["", "March"], *(["", *row] for row in (HEADER, *(rows or [[DAY, "S1", "007", 1]])))]
        save_workbook(tmp_path / "shop.xlsx", Sales=sales, Stock=stock, **sheets)
        return read_folder(tmp_path)

    (tmp_path / "~$shop.xlsx").write_text("Excel's lock file")
    return read


def test_numeric_cells_are_exact_whatever_the_decimal_mark(read, tmp_path):
    (tmp_path / "shelfcast.toml").write_text('decimal_mark = ","')
    tables = read(*([DAY, "S1", "007", cell] for cell in (1.234, 2.5, "1.200", "1,5")))
    assert tables.sales["quantity"].to_list() == [1.234, 2.5, 1200, 1.5]
    assert tables.stock.select("sku", "on_hand").rows() == [("007", 1.234), ("4006381333931", 2)]


def test_a_numeric_cell_does_not_settle_the_text_beside_it(read):
    with pytest.raises(InputError, match=r"row 5 .*'1.200' is ambiguous"):
        read([DAY, "S1", "007", 2.5], [DAY, "S1", "007", "1.200"])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([DAY, "S1", "007", "?"], r"sheet 'Sales', row 5 .*'\?' is not a number"),
        ([DAY, "S1", "007", 1, ("=1/0", "#DIV/0!")], "row 5 .*stockout '#DIV/0!' is not a number"),
        ([DAY, "S1", ("=Z9", "#REF!"), 1], "row 5 .*sku '#REF!' is a formula that failed"),
        ([DAY, "S1", ("=NA()", "#N/A"), 1], "row 5 .*sku '#N/A' is missing"),
        ([DAY, "S1", "007", 1, ("=1/2", "")], "row 5 .*stockout .* was never calculated"),
        ([DAY, "S1", "007", ("=2*3", 0)], "row 5 .*quantity .* was never calculated"),
        ([("=B4", "")] * 4, "row 5 .* was never calculated"),
        ([DAY, "S1", 340063813339310010, 1], "row 5 .*has lost digits"),
    ],
)
def test_a_bad_cell_is_refused_by_the_row_that_excel_shows(read, row, message):
    with pytest.raises(InputError, match=message):
        read([], row)


def test_a_formula_gives_its_result_and_a_look_up_that_found_nothing_the_default(read):
    tables = read([DAY, "S1", "007", ("=2*3", 6), ("=NA()", "#N/A")])
    assert tables.sales.rows() == [(DAY, "S1", "007", 6, None)]


def test_a_formula_that_excel_calculated_may_be_zero_or_empty_text(tmp_path):
    rows = [HEADER, [DAY, "S1", "007", ("=1-1", 0), ('=""', "EMPTY")]]
    save_workbook(tmp_path / "made", Sales=rows, Stock=[["store", "sku", "on_hand"], ["S1", "007", 1]])
    with ZipFile(tmp_path / "made") as made, ZipFile(tmp_path / "shop.xlsx", "w") as saved:
        for name in made.namelist():
            saved.writestr(name, re.sub(rb' fullCalcOnLoad="1"|EMPTY', b"", made.read(name)))
    assert read_folder(tmp_path).sales.rows() == [(DAY, "S1", "007", 0, None)]


def test_an_uncalculated_total_or_note_does_no_harm(read):
    tables = read([DAY, "S1", "007", 1, None, ("=1", "")], ["Total", None, None, ("=SUM(E4:E4)", "")])
    assert tables.sales.rows() == [(DAY, "S1", "007", 1, None)]


def test_dates_that_excel_took_for_month_first_are_refused(read):
    days = [date(2025, 11, 3), date(2025, 12, 3), "13/03/2025"]
    with pytest.raises(InputError, match=r"'13/03/2025' was left as text .* swapped"):
        read(*([day, "S1", "007", 1] for day in days))


def test_a_time_of_day_may_be_excels_own(read):
    assert read(Stores=[["store", "draft_at"], ["S1", time(5, 30)]]).stores["draft_at"][0] == "05:30:00"


def test_a_misspelt_sheet_is_reported(read, caplog):
    assert read(**{"Open order": [["store"]], "Notes": [["hello"]]}).open_orders.is_empty()
    assert caplog.messages[0].endswith("ignored sheets: 'Open order' (did you mean open_orders?), 'Notes'")


def test_sales_spread_over_two_sheets_are_not_half_read(tmp_path):
    rows = [HEADER, [DAY, "S1", "007", 1]]
    (tmp_path / "stock.csv").write_text("store,sku,on_hand\nS1,007,5\n")
    save_workbook(tmp_path / "sales.xlsx", March=rows, April=rows)
    with pytest.raises(InputError, match="'March' and 'April' could both be the table"):
        read_folder(tmp_path)
    (tmp_path / "shelfcast.toml").write_text('sales.file = "sales.xlsx"\nsales.sheet = "April"')
    assert read_folder(tmp_path).sales.height == 1
