"""The inputs: simulated chains, a user's folders, and renamed copies of either."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.common import AS_OF, after_last_sale, filled_tables, write_tables
from shelfcast.simulation import simulate_chain
from shelfcast.tables.folder import read_folder

HORIZON = 28
SIMULATED = {"tiny": (3, 12, 120), "small": (10, 100, 730), "large": (470, 100, 90)}  # stores, items, days
_MAY_NAME_A_STORE = ("store", "from_store", "to_store", "supplier")


@dataclass(frozen=True)
class Chain:
    folder: Path
    as_of: date
    frames: dict[str, pl.DataFrame]
    scratch: Path
    demand: pl.DataFrame | None = None  # store, sku, date, wanted: what is to come, where that is known

    @property
    def series(self):
        return self.frames["stock"].select("store", "sku").rows()

    @property
    def size(self):
        return f"{self.frames['stock'].height:,}"

    def wape(self, out):
        """Of the daily demand in a plan's forecast.csv."""
        forecast = pl.read_csv(out / "forecast.csv", schema_overrides=dict(self.demand.drop("wanted").schema))
        both = self.demand.join(forecast, on=["store", "sku", "date"], validate="1:1")
        assert both.height == self.demand.height, f"{out} lacks forecasts"
        return (both["demand"] - both["wanted"]).abs().sum() / both["wanted"].sum()


def open_chain(given, scratch):
    """`given` is one of SIMULATED, FOLDER or FOLDER@DATE."""
    if given in SIMULATED:
        chain = simulate_chain(AS_OF, 0, *SIMULATED[given])
        frames = filled_tables(chain.tables)
        dates = pl.select(date=AS_OF + pl.duration(days=pl.int_range(HORIZON)))
        days = frames["stock"].select("store", "sku").join(dates, how="cross", maintain_order="left_right")
        demand = days.with_columns(wanted=np.ravel(chain.demand_from(AS_OF, HORIZON)))
        return Chain(write_tables(frames, scratch / "input"), AS_OF, frames, scratch, demand)
    folder, _, as_of = given.partition("@")
    tables = read_folder(Path(folder))
    as_of = date.fromisoformat(as_of) if as_of else after_last_sale(tables).as_of
    scratch.mkdir(parents=True)
    return Chain(Path(folder), as_of, filled_tables(tables), scratch)


def copied(chain, copies):
    """Every store `copies` times, under new names. Only its stock stays in memory here."""
    stores, frames = chain.frames["stock"]["store"].unique().implode(), {}
    for name, rows in chain.frames.items():
        columns = pl.selectors.by_name(_MAY_NAME_A_STORE, require_all=False)
        named = pl.any_horizontal(columns.is_in(stores), False).fill_null(False)
        renamed = (pl.when(columns.is_in(stores)).then(columns + f"-{n}") for n in range(copies))
        parts = [rows.lazy().filter(named).with_columns(new.otherwise(columns)) for new in renamed]
        frames[name] = pl.concat([rows.lazy().remove(named), *parts])
    scratch = chain.scratch / "copies"
    folder = write_tables(frames, scratch / "input")
    return replace(
        chain, folder=folder, frames={"stock": frames["stock"].collect()}, scratch=scratch, demand=None
    )
