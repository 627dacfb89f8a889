"""Handing an item's past on to the item that replaces it."""

import polars as pl


def inherited(rows: pl.DataFrame, items: pl.DataFrame) -> pl.DataFrame:
    """The rows of replaced items, under the sku of each of their successors, near or far."""
    links = items.filter(pl.col("replaces").is_not_null()).select(heir="sku", sku="replaces")
    generations = [rows.clear()]
    for _ in range(links.height):
        rows = rows.join(links, on="sku").with_columns(sku="heir").drop("heir")
        if rows.is_empty():
            break
        generations.append(rows)
    return pl.concat(generations)
