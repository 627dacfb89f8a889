import random
import weakref
from collections import Counter
from datetime import date, datetime

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from shelfcast.storage.rows import RowStore, Stored, replace_rows
from shelfcast.tables.schema import TABLES, Kind

SALES = TABLES["sales"].dtypes
AWKWARD = {
    Kind.TEXT: ["007", "NA", 'a "b",\r\nc', "\\.", "é%s漢"],
    Kind.NUMBER: [0.1 + 0.2, 1e-300, -1.7976931348623157e308, 1 / 3, 12.0],
    Kind.WHOLE: [0, -1, 2**62, 7, 7],
    Kind.FLAG: [True, False, True, False, True],
    Kind.DATE: [date(2024, 2, 29)] * 5,
    Kind.MOMENT: [datetime(2024, 1, 2, 3, 4, 5, micro) for micro in (0, 1, 500_000, 999_999, 0)],
}


def put(database, name, rows):
    store = RowStore()
    with database.writing() as connection:
        stored = store.read(connection)[name]
        edit = replace_rows(stored, pl.repeat(True, stored.records.height, eager=True), rows)
        store.write(connection, edit)
    with database.reading() as connection:
        assert_frame_equal(RowStore().read(connection)[name].records, edit.after.records, check_exact=True)
    return edit


def test_every_table_comes_back_exactly_and_in_order(database):
    for name, table in TABLES.items():
        cells = {
            c.name: AWKWARD[c.kind] + [AWKWARD[c.kind][0] if c.required else None] for c in table.columns
        }
        rows = pl.DataFrame(cells, schema=table.dtypes)
        assert_frame_equal(put(database, name, rows).after.rows, rows, check_exact=True)


def test_a_replacement_touches_only_the_rows_that_differ_and_equal_rows_keep_their_count(database):
    rng, before = random.Random(0), Counter()
    for _ in range(25):
        events = [
            (date(2025, 1, 1), rng.choice(["A", None]), rng.choice("xy")) for _ in range(rng.randrange(7))
        ]
        edit = put(database, "events", pl.DataFrame(events, TABLES["events"].dtypes, orient="row"))
        assert Counter(edit.after.rows.rows()) == Counter(events)
        assert edit.added.height == (Counter(events) - before).total()
        before = Counter(events)


def test_swapping_two_suppliers_changes_the_preferred_one(database):
    given = pl.DataFrame({"sku": "milk", "supplier": ["a", "b"], "lead_time_days": 1})
    rows = pl.concat([TABLES["suppliers"].dtypes.to_frame(), given], how="diagonal_relaxed")
    put(database, "suppliers", rows)
    assert put(database, "suppliers", rows.reverse()).after.rows["supplier"].to_list() == ["b", "a"]


def test_rows_of_a_transaction_that_failed_are_not_remembered(database):
    store, rows = (
        RowStore(),
        pl.DataFrame([(date(2025, 1, 1), "A", "x")], TABLES["events"].dtypes, orient="row"),
    )
    with pytest.raises(ZeroDivisionError), database.writing() as connection:
        store.write(
            connection, replace_rows(store.read(connection)["events"], pl.Series([], dtype=bool), rows)
        )
        raise ZeroDivisionError
    with database.reading() as connection:
        assert store.read(connection)["events"].rows.is_empty()


def test_a_history_in_many_batches_follows_a_list_and_another_gateway_fetches_only_what_changed(
    database, monkeypatch
):
    monkeypatch.setattr("shelfcast.storage.batches.BATCH_ROWS", 8)
    rng, writer, reader, expected = random.Random(1), RowStore(), RowStore(), []
    for _ in range(40):
        day = date(2025, 1, rng.randrange(1, 9))
        new = [(day, "A", rng.choice("xyz"), rng.choice([1.0, 2.0]), None) for _ in range(rng.randrange(12))]
        with database.writing() as connection:
            stored, rows = writer.read(connection)["sales"], pl.DataFrame(new, SALES, orient="row")
            writer.write(connection, edit := replace_rows(stored, stored.rows["date"] == day, rows))
        expected = [row for row in expected if row[0] != day] + new
        held = {batch.id: batch for batch in reader._seen["sales"].batches}
        with database.reading() as connection:
            read = reader.read(connection)["sales"]
        assert Counter(read.rows.rows()) == Counter(expected)
        assert_frame_equal(read.records, edit.after.records)
        assert all(held.get(batch.id, batch) is batch for batch in read.batches)
    assert len(read.batches) > 3 and read.records["row_id"].is_sorted()


def test_a_day_s_new_sales_do_not_keep_the_whole_history_that_they_came_with():
    stored, histories = Stored("sales", "", "", []), []
    for days in (50, 51):
        histories.append(weakref.ref(sold := np.arange(days, dtype=float)))
        rows = pl.DataFrame({"quantity": sold}).with_columns(date=date(2025, 1, 1), store=pl.lit("A"))
        rows = rows.with_columns(sku=pl.lit("x"), stockout=0.0).select(SALES.names())
        stored = replace_rows(stored, pl.repeat(True, stored.records.height, eager=True), rows).after
    del sold, rows
    assert stored.rows["quantity"].to_list() == list(range(51))
    assert [history() is not None for history in histories] == [True, False]
