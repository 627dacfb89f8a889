from datetime import date

import pytest

from shelfcast.cli.check import check
from shelfcast.cli.demo import demo
from shelfcast.errors import InputError
from shelfcast.tables.folder import read_folder


def problems_of(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text)
    with pytest.raises(InputError) as refusal:
        check(folder)
    return str(refusal.value).replace(f"{folder}/", "").splitlines()[1:]


def test_every_problem_is_listed_at_once_and_none_twice(tmp_path, capsys):
    problems = problems_of(
        tmp_path,
        sales="date,store,sku,quantity\n2025-03-14,S,a,lots\nsoon,S,a,1\n2025-03-14,S,a,?\n2025-03-14,S,z,\n",
        stock="store,sku,on_hand,reserved\nS,,1,\nS,a,1,-1\nS,a,2,some\n",
        open_orders="store,sku,quantity,dues\nS,a,-1,2025-03-14\nS,a,1,5,2025-03-14\n",
        items="",
        lanes="from_store,to_store,days,unit_cost\nS,T,1,1\n",
    )
    expected = [
        "sales.csv, row 3 (store 'S', sku 'a'): date 'soon' is not a date",
        "sales.csv, row 2 (store 'S', sku 'a'): quantity 'lots' is not a number (2 such rows in all: 2, 4)",
        "sales.csv, row 5 (store 'S', sku 'z'): quantity is missing",
        "stock.csv, row 2 (store 'S'): sku is missing",
        "stock.csv, row 4 (store 'S', sku 'a'): reserved 'some' is not a number",
        "stock.csv, row 3 (store 'S', sku 'a'): reserved '-1' is below 0",
        "stock.csv, row 4 (store 'S'): sku 'a' is listed twice: row 3 also",
        "open_orders.csv, row 3: more cells than the header's 4",
        "open_orders.csv: no column due. The columns found are 'store', 'sku', 'quantity', 'dues'",
        "open_orders.csv, row 2 (store 'S', sku 'a'): quantity '-1' is below 0",
        "items.csv is empty",
        "lanes.csv: the lane from 'S' to 'T' names an unknown store",
    ]
    assert [
        problem[2 : 2 + len(start)] for problem, start in zip(problems, expected, strict=True)
    ] == expected
    printed = capsys.readouterr().out
    assert "matches 1 of 4 rows" in printed and "'dues' (did you mean due?)" in printed
    assert ["items", "unreadable"] in [line.split()[:2] for line in printed.splitlines()]


def test_what_would_stop_a_plan_before_training_is_a_problem(tmp_path):
    weekly = "".join(f"2025-03-{day:02},S,a,1\n" for day in (3, 10, 17, 24))
    problems = problems_of(
        tmp_path, sales=f"date,store,sku,quantity\n{weekly}", stock="store,sku,on_hand\nS,a,1"
    )
    assert len(problems) == 1 and "--period week" in problems[0]
    check(tmp_path, period="week")


def test_an_empty_folder_lacks_both_tables(tmp_path):
    assert [problem.split(" has no ")[1][:5] for problem in problems_of(tmp_path)] == ["sales", "stock"]


def test_the_example_files_show_every_table_and_pass_the_check(tmp_path, capsys):
    demo(write=tmp_path / "shop")
    check(tmp_path / "shop")
    assert "No problems, and 0 warnings" in capsys.readouterr().out
    tables = read_folder(tmp_path / "shop")
    assert all(rows.height for rows in vars(tables).values())
    assert tables.sales["date"].max() < date.today()


def test_example_files_are_never_put_among_a_users_own(tmp_path):
    (tmp_path / "Sales.xlsx").write_text("mine")
    with pytest.raises(InputError, match=r"already holds Sales\.xlsx"):
        demo(write=tmp_path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("Sales.xlsx", "mine")]
