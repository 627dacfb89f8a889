"""A folder of files, one for each table."""

from pathlib import Path

import polars as pl

from shelfcast.tables.schema import TABLES, Tables
from shelfcast.tables.validation import build_tables


def read_folder(path: Path) -> Tables:
    raw = {file.stem: pl.read_parquet(file) for file in path.glob("*.parquet") if file.stem in TABLES}
    raw |= {
        file.stem: pl.read_csv(file, infer_schema=False) for file in path.glob("*.csv") if file.stem in TABLES
    }
    return build_tables(raw)


def write_folder(tables: Tables, path: Path) -> None:
    """Write `sales`, `stock` and every other table that has rows, as CSV."""
    path.mkdir(parents=True, exist_ok=True)
    for name in TABLES:
        rows: pl.DataFrame = getattr(tables, name)
        if rows.height or name in ("sales", "stock"):
            rows.write_csv(path / f"{name}.csv", float_scientific=False)
