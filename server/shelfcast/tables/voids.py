"""Till lines that were rung up and taken back."""

import polars as pl


def without_voids(sales: pl.DataFrame) -> pl.DataFrame:
    """Each negative line cancels one equal sale of its series and day: both become 0. Other returns stay."""
    quantity = pl.col("quantity")
    if not (sales["quantity"] < 0).any():
        return sales
    alike = ["date", "store", "sku", "size"]
    lines = sales.with_row_index("line").with_columns(size=quantity.abs())
    suspects = lines.join(lines.filter(quantity < 0), on=alike, how="semi", maintain_order="left")
    pairs = pl.min_horizontal((quantity > 0).sum().over(alike), (quantity < 0).sum().over(alike))
    voided = suspects.filter(pl.int_range(pl.len()).over(*alike, "quantity") < pairs)
    return sales.with_columns(sales["quantity"].clone().scatter(voided["line"], 0.0))
