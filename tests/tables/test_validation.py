from datetime import UTC, date, datetime
from decimal import Decimal

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shelfcast.errors import InputError
from shelfcast.tables.schema import TABLES
from shelfcast.tables.spelling import Spelling
from shelfcast.tables.validation import build_tables, conform

GOOD = {
    "date": "2025-03-14", "start": "2025-03-14", "end": "2025-03-20", "due": "2025-03-20", "store": "S1",
    "sku": "A", "supplier": "V1", "quantity": "1", "on_hand": "1", "lead_time_days": "4", "price": "2",
    "event": "Fair", "from_store": "S1", "to_store": "S2", "days": "1", "unit_cost": "1",
}  # fmt: skip
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def read(table, spelling=None, zones=None, **columns):
    """Conform the given columns, with good values in the required ones that are left out."""
    required = {
        c.name: pl.lit(GOOD[c.name]) for c in TABLES[table].columns if c.required and c.name not in columns
    }
    frame = pl.DataFrame(columns).with_columns(**required)
    return conform(table, frame, source="file", timezones=zones or {}, spelling=spelling or Spelling())


def test_every_table_gets_all_its_columns_and_types():
    tables = build_tables({"stock": pl.DataFrame({"store": ["S2", "S1"], "sku": [7, 8], "on_hand": [1, 2]})})
    assert all(getattr(tables, name).schema == table.dtypes for name, table in TABLES.items())
    assert tables.stock.rows() == [("S1", "8", 2, 0, None, 0, None), ("S2", "7", 1, 0, None, 0, None)]


@pytest.mark.parametrize(
    ("cells", "ids"),
    [
        (["007", "7", "NA", "null", " A 1 ", '="042"'], ["007", "7", "NA", "null", "A 1", "042"]),
        ([7, 4006381333931], ["7", "4006381333931"]),
        ([7.0, 4006381333931.0, 1.5], ["7", "4006381333931", "1.5"]),
        (pl.Series(["007", "7"], dtype=pl.Categorical), ["007", "7"]),
    ],
)
def test_ids_stay_text(cells, ids):
    assert read("sales", sku=cells)["sku"].to_list() == ids


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["4.0", "1e3", "+2", ".5", "1.234"], [4, 1000, 2, 0.5, 1.234]),
        (["1,5", "0,125", "1,234"], [1.5, 0.125, 1.234]),
        (["1,234", "2.5", "1,234,567.25", "1,23,456"], [1234, 2.5, 1234567.25, 123456]),
        (["1.234,5", "1.234"], [1234.5, 1234]),
        (["1 234", "1\N{NO-BREAK SPACE}234,5", "1'234"], [1234, 1234.5, 1234]),
        (["(3)", "3-", "\N{MINUS SIGN}3", "$1.50", "-€2", "2 EUR"], [-3, -3, -3, 1.5, -2, 2]),
        ([Decimal("1.50")], [1.5]),
        (pl.Series([0.1, 1.29, 3, 16_000_001], dtype=pl.Float32), [0.1, 1.29, 3, 16_000_001]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, numbers):
    assert read("sales", Spelling(point_is_usual=False), quantity=cells)["quantity"].to_list() == numbers


def test_one_column_shows_the_decimal_mark_of_another():
    assert read("sales", quantity=["1,250"], stockout=["0,5"])["quantity"][0] == 1.25
    assert read("sales", quantity=["1,250"], stockout=["0.5"])["quantity"][0] == 1250


def test_a_number_that_could_be_either_is_refused_until_the_mark_is_given():
    with pytest.raises(InputError, match=r"row 2 .*'1,250' is ambiguous.*decimal_mark"):
        read("sales", quantity=["3", "1,250"])
    assert read("sales", Spelling(decimal_mark="."), quantity=["1,250"])["quantity"][0] == 1250
    assert read("sales", Spelling(decimal_mark=","), quantity=["1,250"])["quantity"][0] == 1.25


def test_a_share_may_be_a_percentage():
    assert read("promotions", discount=["25%", "12.5 %"])["discount"].to_list() == [0.25, 0.125]


def test_an_empty_optional_cell_means_the_default():
    assert read("suppliers", sku=list("ABC"), review_days=["", "NaN", "14.0"])["review_days"].to_list() == [
        7,
        7,
        14,
    ]
    assert read("items", sku=list("AB"), active=[float("nan"), 0.0])["active"].to_list() == [True, False]


def test_flags_take_the_usual_words():
    words = ["True", "FALSE", "yes", "No", "1", "0", "1.0", ""]
    assert read("overrides", blocked=words)["blocked"].to_list() == [1, 0, 1, 0, 1, 0, 1, 0]


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-14", "2025/3/14", "14/03/2025", "3/14/2025", "14.03.25", "14-Mar-25", "March 14th, 2025",
        "Fri, 14 Mar 2025", "20250314", "45730", 45730, 45730.75, 20250314, "2025-03-14 23:59:59.999",
        "3/14/2025 11:30 PM", "2025-03-14T23:30:00-08:00", datetime(2025, 3, 14, 23, 59),
        "14. März 2025", "14 de marzo de 2025", "14MAR2025", "2025年3月14日", "2025-03-14T08:00:00",
    ],
)  # fmt: skip
def test_dates_are_read_as_people_write_them(cell):
    assert read("sales", date=[cell])["date"][0] == date(2025, 3, 14)


def test_one_date_shows_the_order_of_the_others():
    assert read("sales", date=["03/04/2025", "13/04/2025"])["date"][0] == date(2025, 4, 3)
    assert read("sales", date=["03/04/2025", "04/13/2025"])["date"][0] == date(2025, 3, 4)
    assert read("promotions", start=["03/04/2025"], end=["13/04/2025"])["start"][0] == date(2025, 4, 3)


@pytest.mark.parametrize(
    ("cell", "order"), [("03/04/2025", "dmy"), ("04/03/2025", "mdy"), ("25-04-03", "ymd")]
)
def test_a_date_that_could_be_either_is_refused_until_the_order_is_given(cell, order):
    with pytest.raises(InputError, match=rf"'{cell}' is ambiguous.*date_order"):
        read("sales", date=[cell])
    assert read("sales", Spelling(date_order=order), date=[cell])["date"][0] == date(2025, 4, 3)


@pytest.mark.parametrize("moment", ["2025-03-14T23:30:00Z", datetime(2025, 3, 14, 23, 30, tzinfo=UTC)])
def test_a_sale_belongs_to_its_stores_own_day(moment):
    zones = {"east": "Australia/Brisbane", "west": "America/Denver"}
    sales = read("sales", zones=zones, store=["east", "west", "unlisted"], date=[moment] * 3)
    assert sales["date"].dt.day().to_list() == [15, 14, 14]


def test_a_count_is_timed_on_the_stores_clock_with_summer_time():
    cells = ["2025-07-01T08:00:00-01:30", "2025-01-01 08:00Z", "2025-07-01 12:15 am"]
    stock = read("stock", zones={"S1": "Europe/Berlin"}, sku=list("ABC"), counted_at=cells)
    assert stock["counted_at"].dt.strftime("%H:%M").to_list() == ["11:30", "09:00", "00:15"]


def test_an_open_end_and_a_price_since_ever_are_accepted():
    assert read("overrides", end=["9999-12-31"])["end"][0] == date(2099, 12, 31)
    assert read("prices", start=["1900-01-01"])["start"][0] == date(1990, 1, 1)


def test_weekdays_zones_countries_and_statuses_get_their_standard_spelling():
    weekdays = read("suppliers", sku=list("ABC"), order_weekdays=["thursday, MON", "Mon-Wed", "Sa/Su"])
    assert weekdays["order_weekdays"].to_list() == ["Mon Thu", "Mon Tue Wed", "Sat Sun"]
    assert read("stores", timezone=["europe/berlin"], country=["Germany"]).row(0)[2:4] == (
        "Europe/Berlin",
        "DE",
    )
    assert read("open_orders", status=["Draft", None])["status"].to_list() == ["draft", "confirmed"]
    assert read("open_orders", status=["Entwurf", "bestätigt"])["status"].to_list() == ["draft", "confirmed"]


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["Mo, Do", "Do", "Mo.-Mi."], ["Mon Thu", "Thu", "Mon Tue Wed"]),
        (["lunes y jueves", "Do"], ["Mon Thu", "Sun"]),
        (["ma wo", "ma"], ["Mon Wed", "Mon"]),
        (["Lu-Me", "ma"], ["Mon Tue Wed", "Tue"]),
        (["segunda-feira e sex", "sáb"], ["Mon Fri", "Sat"]),
    ],
)
def test_the_whole_column_shows_the_language_of_its_weekdays(cells, days):
    rows = read("suppliers", sku=cells, order_weekdays=cells)
    assert rows["order_weekdays"].to_list() == days


@pytest.mark.parametrize(
    ("table", "columns", "message"),
    [
        ("sales", {"quantity": ["1", "lots"]}, r"^file, row 2 \(store 'S1', sku 'A'\): quantity 'lots' is"),
        ("sales", {"quantity": [float("nan")]}, "quantity 'nan' is missing"),
        ("sales", {"quantity": [float("inf")]}, "'inf' is beyond the limit"),
        ("sales", {"quantity": ["4006381333931"]}, "beyond the limit"),
        ("sales", {"quantity": [date(2025, 5, 1)]}, "is not a number"),
        ("sales", {"quantity": [[1]]}, "cannot be of type"),
        ("sales", {"sku": ["A", " ", ""]}, r"row 2 .*sku .*is missing.*2 such rows"),
        ("sales", {"sku": [2.0**60]}, "lost digits"),
        ("sales", {"sku": ["4.00638E+12"]}, "lost digits"),
        ("sales", {"date": ["2025-02-30"]}, "'2025-02-30' is not a date"),
        ("sales", {"date": ["13/04/2025", "14/04/2025", "04/15/2025"]}, "row 3 .* is not a date"),
        ("sales", {"date": ["2205-03-14"]}, "not between 1990 and 2099"),
        ("sales", {"date": pl.Series([2**30], dtype=pl.Int32).cast(pl.Date)}, "is not a date"),
        ("sales", {"stockout": ["30"]}, "is above 1: write a share"),
        ("stock", {"on_hand": ["4", "4"]}, "row 2 .*listed twice: row 1 also has store 'S1', sku 'A'"),
        ("prices", {"price": ["4", "5"]}, "row 2: .*listed twice"),
        ("open_orders", {"quantity": ["-1"]}, "is below 0"),
        ("open_orders", {"status": ["cancelled"]}, "is not confirmed or draft"),
        ("promotions", {"end": ["2025-03-13"]}, "end '2025-03-13' is before start"),
        ("items", {"sku": list("AB"), "active": ["x", ""]}, "write no in the other rows"),
        ("sales", {"date": ["14 jui 2025"]}, "is not a date"),
        ("sales", {"date": ["2025-03-14 25:00:00"]}, "is not a date"),
        ("items", {"active": ["maybe"]}, "is not true or false"),
        ("items", {"sku": list("DABC"), "replaces": list("ABCA")}, "row 2 .*leads back.*3 such rows"),
        ("items", {"replaces": ["A"]}, "leads back"),
        ("suppliers", {"lead_time_days": ["2.5"]}, "not a whole number"),
        ("suppliers", {"pack_size": ["0"]}, "must be above 0"),
        ("suppliers", {"order_weekdays": ["Mon Thor"]}, "not a list of weekdays"),
        ("suppliers", {"order_weekdays": ["Do"]}, "not a list of weekdays"),
        ("stores", {"timezone": ["Mars/Olympus"]}, "not a time zone"),
        ("stores", {"country": ["XX"]}, "not a country"),
        ("lanes", {"to_store": ["S1"]}, "same as from_store"),
    ],
)  # fmt: skip
def test_bad_input_is_refused_with_its_row_value_and_cause(table, columns, message):
    with pytest.raises(InputError, match=message):
        read(table, **columns)


def test_a_missing_columns_error_lists_those_found():
    with pytest.raises(InputError, match=r"no column on_hand.*'Store', 'SKU', 'Qty'"):
        build_tables({"stock": pl.DataFrame({"Store": ["S1"], "SKU": ["A"], "Qty": [1]})})


def test_a_repeated_row_adds_up_in_orders_and_says_nothing_new_in_items():
    assert read("open_orders", sku=["A", "A"]).height == 2
    assert read("items", sku=["A", "A"]).height == 1


@seeded
@given(
    st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=5),
    st.integers(0, 4),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_a_number_is_read_right_or_refused(integers, decimals, marks):
    numbers = [round(integer / 10**4, decimals) for integer in integers]
    cells = [f"{number:,.{decimals}f}".translate(str.maketrans(",.", marks)) for number in numbers]
    try:
        assert read("sales", Spelling(point_is_usual=False), quantity=cells)["quantity"].to_list() == numbers
    except InputError as error:
        assert "ambiguous" in str(error) and decimals in (0, 3)


@seeded
@given(
    st.lists(st.dates(date(2000, 1, 1), date(2060, 1, 1)), min_size=1, max_size=4),
    st.sampled_from(
        ["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%m-%y", "%y-%m-%d", "%d %B %Y", "%Y%m%d"]
    ),
)
def test_a_date_is_read_right_or_refused(dates, layout):
    try:
        assert read("sales", date=[day.strftime(layout) for day in dates])["date"].to_list() == dates
    except InputError as error:
        assert "ambiguous" in str(error)


@settings(seeded, max_examples=300)
@given(
    st.sampled_from([(name, column.name) for name, table in TABLES.items() for column in table.columns]),
    st.text("0139-/.,:%eTZ+ \n٣²")
    | st.text()
    | st.floats()
    | st.integers(-(2**63), 2**63 - 1)
    | st.dates()
    | st.booleans(),
)
def test_any_cell_is_either_accepted_or_refused_as_bad_input(place, cell):
    table, column = place
    try:
        assert read(table, **{column: [cell]}).schema == TABLES[table].dtypes
    except InputError as error:
        assert str(error).startswith("file, row 1")


CELLS = ["1", "0,5", "1,250", "-3", "x", "", None, "2025-03-14", "03/04/2025", "13/04/2025", "#REF!", "A"]


@seeded
@given(st.sampled_from(list(TABLES)), st.randoms())
def test_listing_every_problem_finds_first_the_one_that_stops_a_plan(table, random):
    cells = {
        column.name: [random.choice([GOOD.get(column.name)] * 20 + CELLS) for _ in range(3)]
        for column in TABLES[table].columns
    }
    frame, problems = pl.DataFrame(cells, dict.fromkeys(cells, pl.String)), []
    rows = conform(table, frame, source="file", timezones={}, report=problems.append)
    assert rows.schema == TABLES[table].dtypes and len(set(map(str, problems))) == len(problems)
    try:
        assert conform(table, frame, source="file", timezones={}).equals(rows) and not problems
    except InputError as error:
        assert str(error) == str(problems[0])
