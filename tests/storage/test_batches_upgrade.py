from contextlib import closing
from datetime import date

import pytest

from shelfcast.errors import InputError
from shelfcast.storage.database import Database
from shelfcast.storage.rows import RowStore
from shelfcast.tables.schema import TABLES


@pytest.mark.parametrize("release", ["0004", pytest.param("0001", marks=pytest.mark.slow)])
def test_sales_prices_and_promotions_stored_a_row_each_come_through_whole(new_database, release):
    with closing(Database(new_database())) as database:
        database.migrate(release)
        with database.writing() as connection:
            connection.exec_driver_sql("""
                SET LOCAL search_path = shelfcast;
                INSERT INTO sales SELECT 3 * n, mod(n, 2) = 0, '2025-01-02', 'A', '007', n / 4.0, NULL
                FROM generate_series(100001, 0, -1) AS n;
                INSERT INTO prices VALUES (0, true, NULL, 'NA', '2025-01-03', 0.1);
                INSERT INTO promotions VALUES (7, false, 'A', 'x', '2025-01-04', '2025-01-05', NULL, 'a "b"');
                INSERT INTO revisions VALUES ('sales', 'a', 'b'), ('prices', 'c', ''),
                    ('promotions', 'd', '');
                CREATE VIEW public.ours AS SELECT * FROM promotions;
            """)
        with pytest.raises(InputError, match="promotions because other objects depend on it"):
            database.migrate()
        with database.writing() as connection:
            connection.exec_driver_sql("DROP VIEW public.ours")
        database.migrate()
        with database.reading() as connection:
            stored = RowStore().read(connection)
    assert all(stored[name].rows.schema == table.dtypes for name, table in TABLES.items())
    sales = [(3 * n, n % 2 == 0, date(2025, 1, 2), "A", "007", n / 4, None) for n in range(100_002)]
    assert (stored["sales"].records.rows(), stored["sales"].loaded) == (sales, "b")
    assert stored["prices"].records.rows() == [(0, True, None, "NA", date(2025, 1, 3), 0.1)]
    assert stored["promotions"].rows.rows() == [("A", "x", date(2025, 1, 4), date(2025, 1, 5), None, 'a "b"')]
