"""Till lines that were rung up and taken back."""

import polars as pl


def without_voids(sales: pl.DataFrame) -> pl.DataFrame:
    """Each negative line cancels one equal sale of its series and day: both become 0. Other returns stay."""
    quantity = pl.col("quantity")
    if not (sales["quantity"] < 0).any():
        return sales
    # A hash finds the few lines worth a look. One that only shares it has no pair below.
    hashed = sales.select(
        pl.col("date").hash(1) ^ pl.col("store").hash(2) ^ pl.col("sku").hash(3)
    ).to_series()
    at = hashed.is_in(hashed.filter(sales["quantity"] < 0).implode()).arg_true()
    suspects = sales[at].with_columns(line=at, size=quantity.abs())
    alike = ["date", "store", "sku", "size"]
    pairs = pl.min_horizontal((quantity > 0).sum().over(alike), (quantity < 0).sum().over(alike))
    voided = suspects.filter(pl.int_range(pl.len()).over(*alike, "quantity") < pairs)
    return sales.with_columns(sales["quantity"].clone().scatter(voided["line"], 0.0))
