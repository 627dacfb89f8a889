"""Plans to report on, and ways to read a report without a browser."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import dataclass

import polars as pl

from shelfcast.backtest.baselines import moving_average
from shelfcast.planning.plan import Plan, lookahead, make_plan
from shelfcast.report.files import write_plan
from shelfcast.tables.schema import Tables
from tests.shops import CALENDAR


@dataclass(frozen=True)
class Planned:
    plan: Plan
    tables: Tables

    def write(self, folder):
        write_plan(self.plan, folder, self.tables)
        return folder / "report.html"


def planned(tables, calendar=CALENDAR, horizon=14):
    forecast = moving_average(tables, calendar, lookahead(tables, calendar, horizon))
    return Planned(make_plan(tables, forecast, horizon), tables)


def inert(path, name):
    return re.search(f'<script type="text/plain" id="{name}">(.*?)</script>', path.read_text("utf-8"))[1]


def table_in(path, name):
    return pl.DataFrame(json.loads(zlib.decompress(b64decode(inert(path, f"data-{name}")))))


def ranking(path):
    """The page's series by rank, with their names."""
    facts = json.loads(inert(path, "facts"))
    return (
        table_in(path, "series")
        .sort("rank")
        .with_columns(
            store=pl.lit(pl.Series(facts["stores"])).gather("store"),
            sku=pl.lit(pl.Series(facts["items"]["sku"])).gather("sku"),
        )
    )
