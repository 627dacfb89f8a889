"""Telling the user which of their rows and files play no part in the plan."""

from pathlib import Path

import polars as pl

from shelfcast.tables.folder import unread_files
from shelfcast.tables.problems import shown
from shelfcast.tables.schema import TABLES, Tables
from shelfcast.tables.series import SERIES_KEY


def input_warnings(tables: Tables, folder: Path | None = None) -> list[str]:
    """One line for each table with rows that match nothing, and for each unread file in `folder`."""
    files = unread_files(folder) if folder else []
    lines = [f"{file} is not named after a table, and is not read" for file in files]
    for name, rows in unmatched_rows(tables).items():
        first = ", ".join(f"{key} {shown(value)}" for key, value in rows.row(0, named=True).items() if value)
        known_in = "suppliers" if name == "supplier_closures" else "stock"
        count = f"{rows.height:,} of {getattr(tables, name).height:,} rows"
        lines.append(f"{name}: nothing in {known_in} matches {count}, such as {first}")
    return lines


def unmatched_rows(tables: Tables) -> dict[str, pl.DataFrame]:
    """The ids in the rows that speak of no series, by table. An item that another replaces still counts."""
    stores = tables.stock.select("store").unique()
    replaced = tables.items.select(sku="replaces").drop_nulls()
    series = pl.concat([tables.stock.select(SERIES_KEY), stores.join(replaced, how="cross")])
    found = {}
    for name in TABLES:
        rows: pl.DataFrame = getattr(tables, name)
        key = [column for column in SERIES_KEY if column in rows]
        if key == SERIES_KEY:
            own = rows.select(key).drop_nulls().join(series, on=key, how="anti", maintain_order="left")
            shared = rows.select(key).filter(pl.col("store").is_null())
            found[name] = pl.concat([own, shared.filter(~pl.col("sku").is_in(series["sku"].implode()))])
        elif key:
            found[name] = rows.select(key).filter(~pl.col(key[0]).is_in(series[key[0]].implode()))
        elif name == "lanes":
            ends = rows.select("from_store", "to_store")
            found[name] = ends.filter(~pl.all_horizontal(pl.all().is_in(stores["store"].implode())))
        else:
            found[name] = rows.select("supplier").join(tables.suppliers, on="supplier", how="anti")
    return {name: rows for name, rows in found.items() if rows.height}
