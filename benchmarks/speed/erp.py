"""Syncing from an ERP whose tables hold the chain's rows."""

from datetime import timedelta

import polars as pl
import psycopg
from psycopg.conninfo import make_conninfo

from benchmarks.common import scratch_database
from benchmarks.speed.session import session
from benchmarks.speed.table import CLI, CLIENT, GRPC, Timing
from shelfcast_client.v1.data_pb2 import SyncRequest

_TYPES = {pl.Date: "date", pl.Float64: "float8"}


def sync(table, chain, recipe, thorough):
    with scratch_database() as (address, _), psycopg.connect(address, autocommit=True) as admin:
        admin.execute("CREATE DATABASE erp")
        address = make_conninfo(address, dbname="erp")
        with psycopg.connect(address, autocommit=True) as erp:
            _fill(erp, chain.frames)
            with session(
                table, chain, ["--erp", "postgres", "--erp-url", address], recipe, thorough
            ) as served:
                table.add(
                    "Start `serve` on an ERP: a whole sync", chain.size, {CLI: Timing.of(served.server.start)}
                )
                calls = {GRPC: lambda: served.rpc.Sync(SyncRequest()), CLIENT: served.client.sync}
                served.slow("Sync an unchanged ERP", calls)
                sale = "INSERT INTO sales (date, store, sku, quantity) VALUES (%s, %s, %s, 1)"
                cells = [chain.as_of - timedelta(days=1), *chain.series[0]]
                served.slow("Sync a late sale", calls, lambda: erp.execute(sale, cells))


def _fill(erp, frames):
    for name, rows in frames.items():
        columns = ", ".join(f'"{column}" {_TYPES.get(kind, "text")}' for column, kind in rows.schema.items())
        erp.execute(f"CREATE UNLOGGED TABLE {name} ({columns})")
        with erp.cursor().copy(f"COPY {name} FROM STDIN (FORMAT csv)") as copy:
            for part in rows.iter_slices(100_000):
                copy.write(part.write_csv(include_header=False))
    erp.execute("CREATE INDEX ON sales (date); ANALYZE")
