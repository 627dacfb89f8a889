"""A database as the first release left it."""

from contextlib import closing

from shelfcast.storage.database import Database


def store_first_release(address, model, tables):
    with closing(Database(address)) as database:
        database.migrate("0001")
        with database.writing() as connection:
            connection.exec_driver_sql(
                "INSERT INTO shelfcast.models VALUES (DEFAULT, 'tcn', 'day', %s, 10, 0, %s, %s)",
                (model.card.trained_as_of, tables.sales.height, tables.stock["sku"].to_list()),
            )
            connection.exec_driver_sql(
                "INSERT INTO shelfcast.model_files VALUES (1, %s, %s)", list(model.files().items())
            )
    return address
