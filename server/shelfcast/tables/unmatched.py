"""Telling the user which of their rows play no part in the plan."""

from collections.abc import Mapping

import polars as pl

from shelfcast.tables.problems import shown
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY, series_of

_NAMES = {
    "stock": "store",
    "suppliers": "supplier",
    "items": "category",
    "stores": "region",
    "events": "event",
    "promotions": "kind",
}


def input_warnings(tables: Tables) -> list[str]:
    """One line for each table with rows that match nothing, or with one name spelt in two ways."""
    return unmatched_warnings(vars(tables), tables) + _lookalikes(tables)


def unmatched_warnings(frames: Mapping[str, pl.DataFrame], tables: Tables) -> list[str]:
    """One line for each of the conformed `frames` that has rows which speak of no series of `tables`."""
    lines = []
    for name, rows in frames.items():
        if name == "stock" or rows.is_empty() or tables.stock.is_empty():
            continue
        ids = _unmatched(name, rows, tables)
        if ids.height:
            first = ", ".join(
                f"{key} {shown(value)}" for key, value in ids.row(0, named=True).items() if value
            )
            known_in = "suppliers" if name == "supplier_closures" else "stock"
            count = f"{ids.height:,} of {rows.height:,} rows"
            lines.append(
                f"{name}: nothing in {known_in} matches {count}, such as {first}{_near(ids, tables)}"
            )
    return lines


def _unmatched(name: str, rows: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The ids of those rows. An item that another replaces still counts."""
    stock, replaced = tables.stock, tables.items["replaces"].drop_nulls().implode()
    key = [column for column in SERIES_KEY if column in rows]
    if name == "supplier_closures":
        return rows.select("supplier").join(
            tables.suppliers, on="supplier", how="anti", maintain_order="left"
        )
    if name == "lanes":
        ends = rows.select("from_store", "to_store")
        return ends.filter(~pl.all_horizontal(pl.all().is_in(stock["store"].unique().implode())))
    ids = rows.select(key)
    if key == SERIES_KEY:
        strange = series_of(rows, stock).is_null()
        if name == "open_orders":
            ids = rows.select(*key, "from_store")
            strange |= ~rows["from_store"].is_in(stock["store"].unique().implode()).fill_null(True)
        ids = ids.filter(strange)
    if ids.is_empty():
        return ids
    store, sku = (pl.col(column).is_in(stock[column].unique().implode()) for column in SERIES_KEY)
    old = pl.col("sku").is_in(replaced)
    if key == SERIES_KEY:
        return ids.remove(pl.when(pl.col("store").is_null()).then(sku | old).otherwise(store & old))
    return ids.remove(sku | old if key == ["sku"] else store.fill_null(True))


def _folded(ids: pl.Expr) -> pl.Expr:
    return ids.str.to_lowercase().str.replace_all(r"^0+|\W", "")


def _near(ids: pl.DataFrame, tables: Tables) -> str:
    """A spreadsheet drops the zeros of 007 in one file and not in another."""
    for column in (column for column in SERIES_KEY if column in ids):
        known, given = (
            rows.select(column).unique().drop_nulls().sort(column) for rows in (tables.stock, ids)
        )
        strange = given.join(known, on=column, how="anti", maintain_order="left")
        pairs = strange.with_columns(folded=_folded(pl.col(column))).join(
            known.select(known=column, folded=_folded(pl.col(column))),
            on="folded",
            maintain_order="left_right",
        )
        if pairs.height:
            return (
                f". If {column} {shown(pairs[column][0])} is stock's {shown(pairs['known'][0])}, "
                "write them alike: leading zeros and capitals count"
            )
    return ""


def _lookalikes(tables: Tables) -> list[str]:
    lines = []
    for name, column in _NAMES.items():
        first: dict[str, str] = {}
        for text in getattr(tables, name)[column].unique().drop_nulls().sort():
            if (other := first.setdefault(" ".join(text.casefold().split()), text)) != text:
                lines.append(f"{name}: {column} {shown(other)} and {shown(text)} are taken as two")
                break
    return lines
