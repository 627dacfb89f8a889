"""Handing an item's past on to the item that replaces it."""

import polars as pl

from shelfcast.tables.series import SERIES_KEY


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


def inherited_sales(rows: pl.DataFrame, items: pl.DataFrame, series: pl.DataFrame) -> pl.DataFrame:
    """Like `inherited`, but successors that a store sells side by side share the old item's sales equally."""
    if items["replaces"].is_null().all():
        return rows.clear()
    lineage = inherited(items.select(sku="replaces", origin="replaces").drop_nulls().unique(), items)
    delisted = items.filter(~pl.col("active"))
    heirs = series.select(SERIES_KEY).join(delisted, on="sku", how="anti").join(lineage, on="sku")
    newest = heirs.join(heirs.select("store", sku="origin"), on=SERIES_KEY, how="anti")
    counts = newest.group_by("store", "origin").len("heirs")
    rows = (
        inherited(rows.with_columns(origin="sku"), items)
        .join(counts, on=["store", "origin"], how="left")
        .join(counts.select("store", sku="origin", own="heirs"), on=SERIES_KEY, how="left")
        .with_columns(share=pl.col("own").fill_null(1) / pl.col("heirs").fill_null(1))
        .sort("date", "quantity")
    )
    quantity, handover = pl.col("quantity"), [*SERIES_KEY, "origin"]
    # Pieces stay whole: the running total is shared out, not each row.
    total = (quantity.clip(0).cum_sum() * pl.col("share")).round()
    pieces = (total - total.shift(fill_value=0)).over(handover)
    whole = (quantity % 1 == 0).all().over(handover) & (quantity > 0)
    shared = pl.when(whole).then(pieces).otherwise(quantity * pl.col("share"))
    return rows.with_columns(quantity=shared).drop("origin", "heirs", "own", "share")
