"""What the rows of one table must satisfy together."""

from collections.abc import Iterator, Mapping

import polars as pl

from shelfcast.tables.problems import Origin, shown
from shelfcast.tables.schema import Table


def check_rows(table: Table, rows: pl.DataFrame, origin: Origin) -> pl.DataFrame:
    """`rows`, typed and in the source's order, less those that only repeat another."""
    if "end" in rows:
        origin.check("end", rows["end"] < rows["start"], "is before start")
    if "pack_size" in rows:
        origin.check(
            "pack_size", rows["pack_size"] == 0, "must be above 0: leave it empty if any amount goes"
        )
    if "to_store" in rows:
        origin.check("to_store", rows["to_store"] == rows["from_store"], "is the same as from_store")
    if "replaces" in rows:
        origin.check("replaces", in_a_circle(rows), "leads back to this item: none can replace itself")
    return _unique_keys(table, rows, origin) if table.key else rows


def _unique_keys(table: Table, rows: pl.DataFrame, origin: Origin) -> pl.DataFrame:
    repeated = ~rows.select(pl.struct(table.key).is_first_distinct()).to_series()
    if not repeated.any():
        return rows
    # Two equal stock rows may be two bins or one mistake; elsewhere an equal row says nothing new.
    harmless = ~rows.select(pl.struct(pl.all()).is_first_distinct()).to_series() & (table.name != "stock")
    clashes = repeated & ~harmless
    if clashes.any():
        key = rows.select(table.key).row(clashes.arg_true()[0], named=True)
        same = rows.select(pl.all_horizontal(pl.col(name).eq_missing(key[name]) for name in key)).to_series()
        values = ", ".join(f"{name} {shown(value)}" for name, value in key.items() if value is not None)
        cause = f"is listed twice: row {origin.row_number(same.arg_true()[0])} also has {values}"
        origin.check("sku" if "sku" in key else table.key[0], clashes, cause)
    return rows.filter(~repeated)


def in_a_circle(items: pl.DataFrame) -> pl.Series:
    """For each item, whether following `replaces` leads back to it."""
    links = dict(items.select("sku", "replaces").drop_nulls().iter_rows())
    return items["sku"].is_in([sku for circle in circles(links) for sku in circle])


def circles[Node](links: Mapping[Node, Node]) -> Iterator[list[Node]]:
    """Each run of nodes that leads back to its first, where every node leads to one other at most."""
    links = dict(links)
    for start in list(links):
        chain = [start]
        while chain[-1] in links:
            chain.append(links.pop(chain[-1]))
        if circle := chain[chain.index(chain[-1]) : -1]:
            yield circle
