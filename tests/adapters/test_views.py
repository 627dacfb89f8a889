import random

import pytest

from shelfcast.errors import InputError
from shelfcast_erp import open_adapter
from shelfcast_erp.postgres import connections, views
from tests.shops import day

CHANGES = [
    "INSERT INTO receipt_line VALUES ('{day} 23:30+00', 'north', 'milk', 3)",
    "UPDATE receipt_line SET units = units + 1 WHERE sold_at::date = '{day}'",
    "UPDATE receipt_line SET units = 12 - units WHERE sold_at::date = '{day}'",  # the two items swap
    "UPDATE receipt_line SET sold_at = sold_at - interval '9 days' WHERE sold_at::date = '{day}'",
    "DELETE FROM receipt_line WHERE sold_at::date = '{day}'",
    "INSERT INTO receipt_line VALUES (NULL, 'north', 'milk', 1), ('infinity', 'north', 'milk', 1)",
    "DELETE FROM receipt_line WHERE sold_at IS NULL OR sold_at = 'infinity'",
]


def sales(adapter):
    rows = adapter.read().tables["sales"]
    return rows.sort(rows.columns).rows()


def test_after_any_change_to_any_day_a_reread_equals_a_first_read(adapter, access, erp):
    dice = random.Random(0)
    sales(adapter)
    for change in CHANGES + dice.sample(CHANGES, len(CHANGES)):
        erp.execute(change.format(day=day(-dice.randint(1, 30))))
        assert sales(adapter) == sales(open_adapter("postgres", access)), change


def test_a_new_sale_fetches_only_its_day_and_unchanged_views_are_the_same_frames(adapter, erp, monkeypatch):
    before, fetched, read_frame = adapter.read().tables, [], views.read_frame
    monkeypatch.setattr(views, "read_frame", lambda *given: fetched.append(read_frame(*given)) or fetched[-1])
    erp.execute(CHANGES[0].format(day=day(1)))
    after = adapter.read().tables
    assert (fetched[0].height, after["sales"].height) == (1, before["sales"].height + 1)
    assert after["suppliers"] is before["suppliers"] and adapter.read().tables["sales"] is after["sales"]


def test_an_unknown_version_is_refused(adapter, monkeypatch):
    monkeypatch.setattr(connections, "VERSIONS", range(9, 11))
    with pytest.raises(InputError, match="knows 9 to 10"):
        adapter.read()


def test_an_installed_package_adds_an_adapter_by_entry_point(tmp_path, monkeypatch, access):
    (info := tmp_path / "acme-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: acme\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[shelfcast.erp]\nacme = builtins:repr\n")
    monkeypatch.syspath_prepend(tmp_path)
    shown = open_adapter("acme", access)
    assert "Access" in shown and "reader" not in shown
    with pytest.raises(InputError, match="the adapters are acme, odoo, postgres"):
        open_adapter("sap", access)


def test_a_view_is_read_again_only_when_the_erp_gives_it_a_new_revision(adapter, erp):
    revise = "CREATE OR REPLACE VIEW shelfcast_feed.revisions (name, revision) AS VALUES ('sales', {}::int)"
    erp.execute(revise.format(1))
    before = adapter.read().tables
    erp.execute(CHANGES[0].format(day=day(1)) + "; TRUNCATE bin")
    after = adapter.read().tables
    assert after["sales"] is before["sales"] and not after["stock"].equals(before["stock"])
    for added, revision in enumerate((2, "NULL", "NULL"), 1):
        erp.execute(revise.format(revision))
        assert len(sales(adapter)) == before["sales"].height + added
        erp.execute(CHANGES[0].format(day=day(1)))


def test_a_views_and_its_columns_names_stay_text(erp):
    view, column = 'my "sales" %s', "50% {off}; --"
    erp.execute(t"CREATE VIEW {view:i} AS SELECT current_date AS date, 'a' AS {column:i}")
    with erp.transaction():
        seen = views._reread(erp, view, {"date": "date", column: "text"}, None)
    assert seen.rows[column].to_list() == ["a"]
