"""What several benchmarks need: a date, folders, a database, frames and a stopwatch."""

import time
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import psutil

from shelfcast.backtest.scope import choose_scope
from shelfcast.embedded.home import claim_home
from shelfcast.embedded.postgres import embedded_postgres
from shelfcast.periods import Calendar, Period
from shelfcast.storage.database import Database
from shelfcast.tables.as_of import default_as_of
from shelfcast.tables.schema import TABLES
from shelfcast.vision.images import encode, resized

AS_OF = date(2025, 10, 6)  # of every simulated chain


def after_last_sale(tables):
    return Calendar(default_as_of(tables, Period.DAY))


def last_weeks(tables, weeks):
    return choose_scope(tables, after_last_sale(tables), weeks)


def filled_tables(tables):
    """The tables that have rows, with the columns that have values."""
    frames = {name: getattr(tables, name) for name in TABLES}
    return {
        name: rows.select(column for column in rows if column.count())
        for name, rows in frames.items()
        if rows.height
    }


def write_tables(frames, folder):
    folder.mkdir(parents=True)
    for name, rows in frames.items():
        rows.lazy().sink_parquet(folder / f"{name}.parquet")
    return folder


def blotches(width=800, height=600):
    """A JPEG. What it shows does not change how long it takes to read."""
    coarse = np.random.default_rng(0).integers(0, 256, (height // 4, width // 4, 3), np.uint8)
    return encode(resized(coarse, height, width))


@contextmanager
def scratch_database():
    """Yields a new PostgreSQL's address, and shelfcast's own database in it."""
    with (
        TemporaryDirectory() as folder,
        claim_home(Path(folder)) as home,
        embedded_postgres(home) as server,
        closing(Database(server.address)) as database,
    ):
        database.migrate()
        yield server.address, database


@contextmanager
def timed(name):
    """CPU time includes the servers that this process has started."""
    cpu, wall = _cpu_seconds(), time.perf_counter()
    yield
    wall = time.perf_counter() - wall
    print(f"{name}: {wall:.2f} s, {_cpu_seconds() - cpu:.2f} CPU seconds", flush=True)


def _cpu_seconds():
    time.sleep(0.3)  # PostgreSQL counts a session's time once that has ended
    return sum(sum(each.cpu_times()[:4]) for each in [psutil.Process(), *psutil.Process().children(True)])


def print_frame(rows):
    with pl.Config(tbl_hide_dataframe_shape=True, tbl_hide_column_data_types=True, float_precision=3):
        print(rows, flush=True)
