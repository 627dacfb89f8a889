"""Every table, saved as people save it, gives what the clean one gives."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shelfcast.errors import InputError
from shelfcast.tables.csv_files import read_csv
from shelfcast.tables.folder import read_folder
from shelfcast.tables.schema import TABLES
from shelfcast.tables.sheets import Sheet
from shelfcast.tables.spelling import Spelling
from shelfcast.tables.validation import conform
from tests.tables.exports import Habits, clean_tables, save_workbook

CLEAN = clean_tables()


def in_words(name):
    return f" {name.replace('_', ' ').title()} "


PEOPLE = {
    "a program": Habits(line_end="\n"),
    "German Excel": Habits(";", ".,", "%d.%m.%Y", ("WAHR", "FALSCH"), in_words, "utf-8-sig", gaps=True),
    "a French till": Habits(";", "\N{NO-BREAK SPACE},", "%d/%m/%Y", ("oui", "non"), str.upper, title=True),
    "an American ERP": Habits(",", ",.", "%m/%d/%y", ("Y", "N"), in_words, quoting=csv.QUOTE_ALL, title=True),
    "an old Mac": Habits("\t", "'.", "%d %b %Y", ("yes", "no"), line_end="\r", reverse=True),
}


def assert_clean(tables):
    for name in TABLES:
        assert getattr(tables, name).rows() == getattr(CLEAN, name).rows(), name


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("who", PEOPLE)
def test_a_folder_as_people_save_it_gives_the_clean_tables(tmp_path, who, suffix, caplog):
    for name in TABLES:
        PEOPLE[who].save(name, tmp_path, suffix)
    assert_clean(read_folder(tmp_path))
    assert not caplog.messages


@pytest.mark.parametrize("name", ["Our shop.xlsx", "sales.xlsx"])
def test_one_workbook_may_be_given_or_lie_in_the_folder(tmp_path, name):
    habits = Habits(names=in_words, title=True)
    save_workbook(tmp_path / name, **{in_words(table): habits.rows(table) for table in TABLES})
    assert_clean(read_folder(tmp_path))
    assert_clean(read_folder(tmp_path / name))


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(
    cells=st.lists(st.tuples(st.text('a ",;\n', max_size=5), st.sampled_from(["bare", "quoted", "padded"]))),
    separator=st.sampled_from(",;"),
)
def test_quotes_that_enclose_no_cell_are_part_of_its_text(tmp_path_factory, cells, separator):
    def written(text, style):
        if style == "bare" and not set(text) & {separator, "\n"} and not text.lstrip().startswith('"'):
            return text
        return (' "{}" ' if style == "padded" else '"{}"').format(text.replace('"', '""'))

    rows = [("sku", "name", "category"), *((written(*cell), "1", written(*cell)) for cell in cells)]
    path = tmp_path_factory.mktemp("quotes") / "items.csv"
    path.write_text("\n".join(map(separator.join, rows)))
    grid = read_csv(path, TABLES["items"], Spelling())[0]
    assert [[cell or "" for cell in row[:3]] for row in grid.rows()[1:]] == [[t, "1", t] for t, _ in cells]


@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(
    name=st.sampled_from(list(TABLES)),
    suffix=st.sampled_from([".csv", ".xlsx"]),
    habits=st.builds(
        Habits,
        separator=st.sampled_from(",;\t|"),
        marks=st.sampled_from(["", ",", ",.", ".,", " ,", "'."]),
        dates=st.sampled_from(["", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y/%m/%d", "%B %d, %Y", "%Y%m%d"]),
        flags=st.sampled_from([(True, False), (1, 0), ("Yes", "No"), ("ja", "nein")]),
        names=st.sampled_from([str, str.upper, in_words]),
        encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
        line_end=st.sampled_from(["\n", "\r\n", "\r"]),
        quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        title=st.booleans(),
        gaps=st.booleans(),
        reverse=st.booleans(),
    ),
)
def test_any_mix_of_habits_is_read_right_or_asks_for_the_encoding(tmp_path_factory, name, suffix, habits):
    sheet = Sheet(habits.save(name, tmp_path_factory.mktemp("export"), suffix))

    def read(**settings):
        raw, spelling = sheet.read(TABLES[name], Spelling(**settings))
        return conform(name, raw, source=name, timezones={}, spelling=spelling).rows()

    try:
        rows = read()
    except InputError as error:
        assert "encoding =" in str(error) and not habits.encoding.startswith("utf-8")
        rows = read(encoding=habits.encoding)
    assert rows == getattr(CLEAN, name).rows()
